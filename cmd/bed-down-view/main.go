// Command bed-down-view is bed-down view. It is a program of its own because
// Glamour takes longer to start than the board takes to draw.
package main

import (
	"cmp"
	"os"
	"path/filepath"

	"bed-down/internal/fault"
	"bed-down/internal/viewer"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

type command struct {
	File  *string `arg:"" optional:"" help:"The file. By default, the handoff of this pane's seat."`
	Split bool    `help:"Open it in a side pane, unless this window already has it in one."`
	Pane  string  `hidden:""`
}

func main() {
	tui.Main("view", "Read a handoff, or any Markdown file, as it changes. Piped, it prints the text.", &command{})
}

func (c *command) Run() error {
	pane := cmp.Or(c.Pane, os.Getenv("TMUX_PANE"))
	source, err := c.source(pane)
	switch {
	case err != nil:
		return err
	case c.Split:
		return viewer.Split(source, pane)
	case !tui.Interactive():
		return viewer.Print(source, os.Stdout)
	}
	return viewer.Show(source)
}

func (c *command) source(pane string) (viewer.Source, error) {
	switch {
	case c.File == nil:
		return viewer.HandoffIn(tmux.Server{}, pane)
	case *c.File == "":
		return viewer.Source{}, fault.Usage("the file's name is empty")
	}
	path, err := filepath.Abs(*c.File)
	if info, _ := os.Stat(path); info != nil && info.IsDir() {
		err = fault.Failed("%s is a directory", path).Advise("name a file in it")
	}
	return viewer.Source{Path: path}, err
}
