package tui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/alecthomas/kong"
	"github.com/charmbracelet/colorprofile"
	"github.com/mattn/go-isatty"

	"bed-down/internal/complete"
	"bed-down/internal/fault"
)

// Main parses the command line into command, runs it and exits.
func Main(name, description string, command interface{ Run() error }) {
	parser, err := kong.New(command, kong.Name("bed-down "+name), kong.Description(description))
	if err == nil && !complete.Answer(os.Stdout, parser.Model.Node, os.Args[1:], nil) {
		if _, err = parser.Parse(os.Args[1:]); err != nil {
			err = fault.Usage("%w", err).Advise("see: bed-down %s --help", name)
		} else {
			err = command.Run()
		}
	}
	os.Exit(fault.Print(os.Stderr, err))
}

// BedDown returns the path of the main program, which lies beside this one.
func BedDown() (string, error) {
	self, err := os.Executable()
	return filepath.Join(filepath.Dir(self), "bed-down"), err
}

// Interactive reports whether a person can see and answer a full screen.
func Interactive() bool {
	return isatty.IsTerminal(os.Stdout.Fd()) && os.Getenv("TERM") != "dumb"
}

// Run shows a model until it quits.
func Run(model tea.Model) error {
	profile := colorprofile.ANSI // detection would start tmux once more, to find colours that go unused
	if os.Getenv("NO_COLOR") != "" {
		profile = colorprofile.ASCII
	}
	// The first frame waits for the renderer's first tick.
	_, err := tea.NewProgram(model, tea.WithColorProfile(profile), tea.WithFPS(120)).Run()
	if errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

// Screen is a full-screen view that takes the mouse. With ascii, it draws as @bed-down-ascii asks.
func Screen(lines []string, ascii bool) tea.View {
	content := strings.Join(lines, "\n")
	if ascii {
		content = strings.Map(toASCII(), content)
	}
	view := tea.NewView(content)
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

func toASCII() func(rune) rune {
	const drawn, plain = "▰▱┄─│├└┤╭╮╰╯▌▲◆·…•↑↓→▁▂▃▄▅▆▇█", "=.~-||`+++++>^*-~*^v>...:::##"
	table := map[rune]rune{}
	for i, glyph := range []rune(drawn) {
		table[glyph] = rune(plain[i])
	}
	return func(r rune) rune {
		if replacement, found := table[r]; found {
			return replacement
		}
		return r
	}
}
