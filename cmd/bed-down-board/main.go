// Command bed-down-board is bed-down board. It is a program of its own so that the bar never loads Bubble Tea.
package main

import (
	"errors"
	"os"
	"runtime/debug"

	"bed-down/internal/board"
	"bed-down/internal/fault"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

type command struct {
	JSON   bool   `help:"Print every session's reading, with its subagents, as JSON."`
	Client string `hidden:""`
}

func main() {
	debug.SetGCPercent(400) // the heap is small, and collecting it would delay the first frame
	tui.Main("board", "Show every session on the tmux server and what each needs. Piped, it prints a table.", &command{})
}

func (c *command) Run() (err error) {
	server := tmux.Server{}
	switch {
	case c.JSON:
		err = board.PrintJSON(server, os.Stdout, os.Stderr)
	case !tui.Interactive():
		err = board.PrintTable(server, os.Stdout, os.Stderr)
	default:
		err = board.Show(server, c.Client)
	}
	if errors.Is(err, tmux.ErrNoServer) {
		return fault.Failed("%w", err).Advise("start tmux, and run claude in a pane")
	}
	return err
}
