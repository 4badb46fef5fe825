package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Key describes a key to the person.
type Key struct {
	Name string
	Hint string // a word or two for the last line; with none, it is only in the help
	Help string
}

// Hints lists the keys on one line. When it is tight, the last three, which every screen has, go last.
func Hints(keys []Key, width int) string {
	var hints []string
	for _, key := range keys {
		if key.Hint != "" {
			hints = append(hints, Bold.On(strings.Fields(key.Name)[0])+" "+Faint.On(key.Hint))
		}
	}
	for len(hints) > 2 && ansi.StringWidth(strings.Join(hints, "  ")) >= width {
		at := max(len(hints)-4, 0)
		hints = slices.Delete(hints, at, at+1)
	}
	return " " + strings.Join(hints, "  ")
}

// Help draws every key and then the notes, in the middle of a rectangle.
func Help(keys []Key, notes []string, width, height int) []string {
	var lines []string
	for _, key := range keys {
		lines = append(lines, Heading.On(Fit(key.Name, 14))+key.Help)
	}
	if len(notes) > 0 {
		lines = append(append(lines, ""), notes...)
	}
	box := lipgloss.NewStyle().Padding(0, 1)
	if len(lines)+2 <= height {
		box = box.Border(lipgloss.RoundedBorder())
	}
	placed := lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, box.Render(strings.Join(lines, "\n")))
	return Block(strings.Split(placed, "\n"), width, height)
}

// NewSearch returns the box that the / key opens.
func NewSearch() textinput.Model {
	input := textinput.New()
	input.Prompt, input.CharLimit = " /", 200
	input.SetStyles(textinput.Styles{}) // no colours of its own, and no blinking to wake for
	return input
}
