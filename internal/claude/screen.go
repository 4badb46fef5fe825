package claude

import (
	"slices"
	"strings"
)

// Screen is what a client's pane shows.
type Screen struct {
	// AtPrompt is set when the prompt box is there and takes plain text.
	AtPrompt bool
	// Draft is what the box holds, as far as it is visible.
	Draft string
	// Mode is the permission mode in the footer.
	Mode Mode
	// Stashed is set while a draft is put aside.
	Stashed bool
	// Hidden says what keeps the draft or the mode from being read, if anything does.
	Hidden string
}

// ReadScreen reads a pane as capture-pane -e prints it. Styles are needed to
// tell a draft from the faint suggestion that an empty box may show.
func ReadScreen(capture string) Screen {
	lines := strings.Split(capture, "\n")
	plain, solid := make([]string, len(lines)), make([]string, len(lines))
	var style textStyle
	for i, line := range lines {
		plain[i], solid[i] = style.strip(line)
	}
	bottom := lastRule(plain)
	top := lastRule(plain[:max(bottom, 0)])
	footer := strings.Join(plain[bottom+1:], "\n")
	if bottom >= 0 && strings.Contains(footer, "Showing detailed transcript") {
		return Screen{Hidden: "its transcript view hides its draft and its permission mode"}
	}
	if top < 0 || bottom == top+1 {
		return Screen{}
	}
	marker := []rune(plain[top+1] + " ")[0]
	scrolled := strings.Contains(plain[top], "─ ↑") || strings.Contains(plain[bottom], "─ ↓")
	if !scrolled && !strings.ContainsRune("❯>!", marker) {
		return Screen{}
	}
	solid[top+1] = strings.TrimPrefix(solid[top+1], string(marker))
	box := solid[top+1 : bottom]
	for i := range box {
		box[i] = strings.TrimSpace(box[i])
	}
	screen := Screen{
		AtPrompt: marker != '!' && !strings.Contains(footer, "enter to return"), // else a shell line, or the list of agents
		Draft:    strings.TrimSpace(strings.Join(box, "\n")),
		Mode:     footerMode(footer),
		Stashed:  top > 0 && strings.HasSuffix(strings.TrimSpace(plain[top-1]), "draft stashed"),
	}
	switch {
	case scrolled:
		screen.Hidden = "its unsent draft is longer than its prompt box"
	case strings.Contains(screen.Draft, "[Pasted text"), strings.Contains(screen.Draft, "[Image #"):
		screen.Hidden = "its unsent draft holds a paste that is not on the screen"
	case screen.Stashed:
		screen.Hidden = "it has a stashed draft"
	case marker == '!':
		screen.Hidden = "its prompt is in shell mode, which hides its permission mode"
	}
	return screen
}

// EditsDraft reports whether a command line is the editor that Ctrl-G opens on a draft.
func EditsDraft(arguments []string) bool {
	return slices.ContainsFunc(arguments, func(word string) bool {
		return strings.Contains(word, "/claude-prompt-") && strings.HasSuffix(word, ".md")
	})
}

func lastRule(lines []string) int {
	for i, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, "─") && strings.HasSuffix(strings.TrimSpace(line), "─") {
			return i
		}
	}
	return -1
}

func footerMode(footer string) Mode {
	for _, facts := range modes {
		if strings.Contains(footer, "⏵ "+facts.footer) || strings.Contains(footer, "⏸ "+facts.footer) {
			return facts.mode
		}
	}
	if strings.Contains(footer, "? for shortcuts") {
		return ModeDefault // older clients name every mode but this one
	}
	return ""
}

// textStyle carries over from one line of a capture to the next.
type textStyle struct{ faint, inverse bool }

// strip returns a line's text, and the part of it that is neither faint nor the
// cursor's cell at the head of faint text.
func (t *textStyle) strip(line string) (plain, solid string) {
	var cursor string
	for i, piece := range strings.Split(line, "\x1b[") {
		if i > 0 {
			var codes string
			codes, piece, _ = strings.Cut(piece, "m")
			t.apply(strings.Split(codes, ";"))
		}
		plain += piece
		switch {
		case piece == "":
		case t.faint:
			cursor = ""
		case t.inverse:
			cursor += piece
		default:
			solid, cursor = solid+cursor+piece, ""
		}
	}
	return plain, solid + cursor
}

func (t *textStyle) apply(codes []string) {
	for _, code := range codes {
		switch code {
		case "", "0":
			*t = textStyle{}
		case "2", "22":
			t.faint = code == "2"
		case "7", "27":
			t.inverse = code == "7"
		case "38", "48", "58":
			return // the rest is a colour, and tmux sends each colour on its own
		}
	}
}
