package tmux

import (
	"fmt"
	"strings"
)

// Literal escapes text that tmux will draw, so that no style, variable or job
// in it takes effect.
func Literal(text string) string {
	return strings.ReplaceAll(text, "#", "##")
}

// JobOutput escapes styled text once more, for a #() job to print: tmux expands
// a job's output before it draws it, but for runs of "#" that end in "[".
func JobOutput(styled string) string {
	var output strings.Builder
	for {
		at := strings.IndexByte(styled, '#')
		if at < 0 {
			return output.String() + styled
		}
		rest := strings.TrimLeft(styled[at:], "#")
		run := styled[at : len(styled)-len(rest)]
		if !strings.HasPrefix(rest, "[") {
			run += run
		}
		output.WriteString(styled[:at] + run)
		styled = rest
	}
}

// ShellWords quotes words as one POSIX shell command.
func ShellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, specialToShell) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func specialToShell(r rune) bool {
	alphanumeric := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
	return !alphanumeric && !strings.ContainsRune("-_./:,@+", r)
}

// Background returns the command that has the server run a program outside
// any pane. Output or a failure would put a pane in view mode, so both are dropped.
func Background(words ...string) Command {
	// run-shell expands formats but leaves "##[" alone, so "#" and "[" are kept apart.
	line := Literal(strings.ReplaceAll(ShellWords(words...), "#[", "#''["))
	return Command{"run-shell", "-b", line + " >/dev/null 2>&1 || true"}
}

// String spells the command in tmux's own language, as tmux.conf, if-shell
// and confirm-before take it.
func (c Command) String() string {
	var line strings.Builder
	for i, word := range c {
		if i > 0 {
			line.WriteByte(' ')
		}
		line.WriteByte('"')
		for _, b := range []byte(word) {
			switch {
			case b == '"', b == '\\', b == '$', b == '~':
				line.WriteByte('\\')
				line.WriteByte(b)
			case b < ' ', b == 0x7f, b == '%', b == '#': // prompts replace %1, and from 3.3 formats, in their command
				fmt.Fprintf(&line, `\%03o`, b)
			default:
				line.WriteByte(b)
			}
		}
		line.WriteByte('"')
	}
	return line.String()
}

// timeLiteral escapes text for formats that also pass through strftime.
func timeLiteral(text string) string {
	return strings.ReplaceAll(Literal(text), "%", "%%")
}
