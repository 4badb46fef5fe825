package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"bed-down/internal/words"
)

var cooked *term.State

var footers = map[string]string{
	"default": "⏸ manual mode on", "acceptEdits": "⏵⏵ accept edits on", "plan": "⏸ plan mode on",
	"auto": "⏵⏵ auto mode on", "dontAsk": "⏵⏵ don't ask on", "bypassPermissions": "⏵⏵ bypass permissions on",
}

func (c *client) takeTerminal() {
	cooked, _ = term.MakeRaw(0)
	fmt.Print("\x1b[?1049h\x1b[?2004h")
	c.draw()
}

func restoreTerminal() {
	if cooked != nil {
		fmt.Print("\x1b[?2004l\x1b[?1049l")
		_ = term.Restore(0, cooked)
		cooked = nil
	}
}

func (c *client) show(line string) {
	c.shown = append(c.shown[max(len(c.shown)-8, 0):], words.Clip(words.OneLine(line), 76))
	c.draw()
}

func (c *client) draw() {
	if cooked == nil {
		return
	}
	rule := strings.Repeat("─", 30)
	lines := slices.Concat([]string{"A stand-in for Claude Code: no model, no account", ""}, c.shown, []string{""})
	if c.answer != nil {
		lines = append(lines, rule, " Do you want to proceed?", " ❯ Yes", " Enter to confirm · Esc to cancel")
	} else {
		lines = append(lines, rule+" "+words.OneLine(c.name)+" ─", "❯ "+strings.ReplaceAll(words.Inert(c.draft), "\n", "\r\n  "), rule, "  "+footers[c.mode])
	}
	fmt.Print("\x1b[H\x1b[2J" + strings.Join(lines, "\r\n"))
}

func (c *client) readKeys() {
	c.Lock()
	c.takeTerminal()
	keys, pasting := bufio.NewReader(os.Stdin), false
	for {
		var key string
		if c.unlocked(func() { key = readKey(keys) }); key == "" {
			c.exit(129)
		}
		switch {
		case key == "\x1b[200~", key == "\x1b[201~":
			pasting = key == "\x1b[200~"
		case c.answer != nil:
			// As in the real client, text is lost and Enter approves.
			if !pasting && (key == "\r" || key == "\x1b") {
				c.answer <- key == "\r"
				c.answer = nil
			}
		case pasting:
			c.draft += strings.ReplaceAll(key, "\r", "\n")
		default:
			c.press(key)
		}
		if keys.Buffered() == 0 {
			c.draw()
		}
	}
}

func readKey(keys *bufio.Reader) string {
	first, _, err := keys.ReadRune()
	if err != nil {
		return ""
	}
	key := string(first)
	for first == 0x1b && keys.Buffered() > 0 {
		next, _ := keys.ReadByte()
		if key += string(rune(next)); next >= '@' && next != '[' {
			break
		}
	}
	return key
}

func (c *client) press(key string) {
	switch key {
	case "\r":
		text := strings.TrimSpace(c.draft)
		if c.draft, c.stash = c.stash, ""; text != "" {
			c.enter(text)
		}
	case "\x13": // Ctrl-S
		c.draft, c.stash = "", c.draft
	case "\x15", "\x03": // Ctrl-U, Ctrl-C
		c.draft = ""
	case "\x1a": // Ctrl-Z
		restoreTerminal()
		_ = syscall.Kill(0, syscall.SIGSTOP)
		c.takeTerminal()
	case "\x1b[Z": // Shift-Tab
		cycle := []string{"default", "acceptEdits", "plan"}
		c.mode = cycle[(slices.Index(cycle, c.mode)+1)%len(cycle)]
	case "\x7f":
		c.draft = string([]rune(c.draft)[:max(len([]rune(c.draft))-1, 0)])
	default:
		if key[0] >= ' ' {
			c.draft += key
		}
	}
}
