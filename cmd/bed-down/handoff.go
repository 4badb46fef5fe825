package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/handoff"
	"bed-down/internal/relief"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type handoffCommand struct {
	Path  handoffPathCommand  `cmd:"" help:"Print where this seat's handoff goes."`
	New   handoffNewCommand   `cmd:"" help:"Write a template there, never over unsaved work."`
	Check handoffCheckCommand `cmd:"" help:"Run the handoff's guards, and warn of empty sections and missing paths."`
}

type seatTarget struct {
	Pane string `placeholder:"ID" help:"A tmux pane, such as %3. By default, $TMUX_PANE."`
}

type seated struct {
	live    session.Session
	seat    seat.Seat
	options config.Values
}

func (t *seatTarget) find() (*seated, error) {
	pane, err := relief.FindPane(tmux.Server{}, cmp.Or(t.Pane, os.Getenv("TMUX_PANE")))
	if err != nil {
		return nil, err
	}
	found := &seated{options: pane.Values}
	if found.live, err = session.InPane(pane); err != nil {
		return found, fault.Refused("%w", err).Advise("name the session's pane: --pane ID")
	}
	if err := found.live.Measure(found.options, config.CallerOverrides("")...); err != nil {
		return found, err
	}
	found.seat, err = seat.Of(&found.live)
	return found, err
}

type handoffPathCommand struct{ seatTarget }

func (c *handoffPathCommand) Run() error {
	found, err := c.find()
	if err != nil {
		return err
	}
	path := handoff.Path(&found.live, &found.seat, found.options)
	_ = handoff.Reserve(path, &found.live, &found.seat) // so that no other seat is given it; it is right either way
	fmt.Println(path)
	return nil
}

type handoffNewCommand struct {
	seatTarget
	Flagship bool `help:"Add the original orders, the plan and the subagents, for a session that coordinates others."`
}

func (c *handoffNewCommand) Run() error {
	found, err := c.find()
	if err != nil {
		return err
	}
	path := handoff.Path(&found.live, &found.seat, found.options)
	if err := handoff.Create(path, &found.live, &found.seat, c.Flagship); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

type handoffCheckCommand struct {
	File string `arg:"" optional:"" help:"The handoff. By default, this seat's."`
	seatTarget
}

func (c *handoffCheckCommand) Run() error {
	found, err := c.find()
	if err == nil && c.File != "" {
		c.File, err = filepath.Abs(c.File)
	}
	if err != nil {
		return err
	}
	review, err := handoff.Judge(c.File, &found.live, &found.seat, found.options)
	if err != nil {
		return err
	}
	review.Checks.Print(os.Stdout)
	for _, warning := range review.Doc.Warnings(found.live.Dir) {
		fmt.Println("warning ", words.OneLine(warning))
	}
	if blocker, blocked := review.Checks.Blocker(); blocked {
		return fault.Refused("%q could not bed down: %s", found.live.Name, blocker.Finding).Advise("%s", blocker.Advice)
	}
	return nil
}
