package main

import (
	"errors"
	"fmt"
	"os"

	"bed-down/internal/fault"
	"bed-down/internal/keys"
	"bed-down/internal/relief"
	"bed-down/tmux"
)

type keyCommand struct {
	Action string `arg:"" enum:"now,successor,undo,board,view"`
	Pane   string `arg:""`
	Client string `arg:""`
}

func (c *keyCommand) Run() error {
	self, err := selfPath()
	press := keys.Press{Self: self, Pane: c.Pane, Client: c.Client}
	switch {
	case err != nil:
	case c.Action == "undo":
		err = press.Undo()
	case c.Action == "board":
		err = press.Board()
	case c.Action == "view":
		err = press.View()
	default:
		err = press.Relieve(c.Action == "successor")
	}
	if err != nil {
		press.Explain(err)
	}
	return err
}

// berthCommand is called by the shells of panes that an earlier release started, so its flags must stay.
type berthCommand struct {
	Record string `arg:""`
	From   int
	Exited *int
	Left   int
}

func (c *berthCommand) Run() error {
	if c.Exited != nil {
		if !relief.ClientExited(tmux.Server{}, c.Record, *c.Exited, c.Left, os.Stderr) {
			os.Exit(fault.ExitFailed) // tells the berth's shell that there is nothing to fall back from
		}
		return nil
	}
	script, err := relief.FetchScript(c.Record, c.From, os.Stderr)
	fmt.Print(script)
	return err
}

type finishCommand struct {
	Job string `arg:""`
}

func (c *finishCommand) Run() error {
	job, err := relief.LoadJob(c.Job)
	if err != nil {
		return err
	}
	if _, err = job.Run(tmux.Server{}); err != nil && !errors.Is(err, relief.ErrWithdrawn) {
		relief.Report(tmux.Server{}, job.Request.Pane, err)
	}
	return err
}
