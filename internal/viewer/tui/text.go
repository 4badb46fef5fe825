// Package tui is what the board and the viewer share: styles, text fitted to cells, and start-up.
package tui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/words"
)

// Style is a list of SGR parameters. Only the terminal's own colours are used, so a
// light theme and a dark one both work without asking the terminal which it has.
type Style string

// The styles. Yellow text is unreadable on white, so what must be read is a chip.
const (
	Plain      Style = ""
	Bold       Style = "1"
	Faint      Style = "2"
	Chosen     Style = "1;7"
	Accent     Style = "36"
	Heading    Style = "1;36"
	Green      Style = "32"
	Yellow     Style = "33"
	Red        Style = "31"
	GreenChip  Style = "30;42"
	YellowChip Style = "30;43"
	RedChip    Style = "1;97;41"
	CyanChip   Style = "30;46"
)

// On styles text. It is called for every cell of every frame, so it does no layout.
func (s Style) On(text string) string {
	if s == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + ansi.ResetStyle
}

// Chip styles text with a space either side.
func (s Style) Chip(text string) string {
	return s.On(" " + text + " ")
}

// Label makes foreign text safe for one line.
func Label(text string) string {
	return Steady(words.OneLine(text))
}

// Steady drops what joins or restyles emoji. Terminals and tmux versions disagree
// on the width of such sequences, which would shift all that follows on the line.
func Steady(text string) string {
	return strings.Map(func(r rune) rune {
		if r == 0x200d || r == 0xfe0f || r == 0x20e3 || r >= 0x1f3fb && r <= 0x1f3ff {
			return -1
		}
		return r
	}, text)
}

// Lines makes foreign text safe, and splits it.
func Lines(text string) []string {
	return strings.Split(strings.ReplaceAll(Steady(words.Inert(strings.TrimRight(text, "\n "))), "\t", "    "), "\n")
}

// Fit cuts or pads styled text to a width.
func Fit(text string, width int) string {
	used := ansi.StringWidth(text)
	if used > width {
		text = ansi.Truncate(text, max(width, 0), "…")
		used = ansi.StringWidth(text)
	}
	return text + strings.Repeat(" ", max(width-used, 0))
}

// FitRight is Fit with the padding first.
func FitRight(text string, width int) string {
	return Fit(strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))+text, width)
}

// Spread puts left and right at the two ends of a line. Left is cut first.
func Spread(left, right string, width int) string {
	return Fit(Fit(left, width-ansi.StringWidth(right)-1)+" "+right, width)
}

// Wrap breaks plain text into styled lines.
func Wrap(style Style, text string, width int) []string {
	lines := strings.Split(ansi.Wrap(text, max(width, 2), ""), "\n")
	for i := range lines {
		lines[i] = style.On(lines[i])
	}
	return lines
}

// Block cuts or pads lines to a rectangle.
func Block(lines []string, width, height int) []string {
	block := make([]string, max(height, 0))
	for i := range block {
		if i < len(lines) {
			block[i] = lines[i]
		}
		block[i] = Fit(block[i], width)
	}
	return block
}

// Rule is a line across a width, with a styled title if one is given.
func Rule(title string, width int) string {
	if title != "" {
		title = Faint.On("─ ") + ansi.Truncate(title, max(width-4, 0), "…") + " "
	}
	return title + Faint.On(strings.Repeat("─", max(width-ansi.StringWidth(title), 0)))
}
