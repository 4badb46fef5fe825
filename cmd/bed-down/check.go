package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type checkCommand struct {
	Name       string `arg:"" optional:"" help:"A session's name, as given to claude -n. With no target, the calling session."`
	Pane       string `xor:"target" placeholder:"ID" help:"A tmux pane, such as %3."`
	Transcript string `xor:"target" placeholder:"FILE" help:"A transcript."`
	Budget     string `placeholder:"N" help:"The ceiling in tokens, such as 200k."`
	JSON       bool   `help:"Print JSON."`
}

func (c *checkCommand) Run() error {
	if c.Name != "" && c.Pane+c.Transcript != "" {
		return fault.Usage("give a name, --pane or --transcript, not two of them")
	}
	callers := config.CallerOverrides(c.Budget)
	if _, err := (config.Values{}).Limits(callers...); err != nil {
		return err
	}
	found, options, err := c.find()
	if err != nil {
		return err
	}
	if err := found.Measure(options, callers...); err != nil {
		return err
	}
	if c.JSON {
		return printJSON(found.Report())
	}
	fmt.Println(describe(&found))
	return nil
}

func (c *checkCommand) find() (session.Session, config.Values, error) {
	server, options := tmux.Server{}, config.Names(config.Measuring)
	if c.Transcript != "" {
		found, err := session.FromFile(c.Transcript)
		return found, nil, err
	}
	if c.Name != "" {
		panes, _ := server.Panes(options...) // sessions can be found without tmux
		found, pane, err := session.Named(c.Name, panes)
		if pane.ID == "" {
			return found, globalOptions(server), err
		}
		return found, pane.Values, err
	}
	if calling, inside := session.Calling(); inside && c.Pane == "" {
		return placeCaller(server, calling)
	}
	id := cmp.Or(c.Pane, os.Getenv("TMUX_PANE"))
	if id == "" {
		return session.Session{}, nil, fault.Failed("this is neither a Claude Code session nor a tmux pane").
			Advise("name a session: bed-down check NAME")
	}
	pane, err := server.Pane(id, options...)
	if err != nil {
		return session.Session{}, nil, err
	}
	found, err := session.InPane(pane)
	if errors.Is(err, session.ErrNone) {
		err = fault.Failed("%w", err).Advise("name a session: bed-down check NAME, or --pane ID")
	}
	return found, pane.Values, err
}

// placeCaller finds the calling session's pane, so that it sees the figure that the bar shows.
func placeCaller(server tmux.Server, calling session.Session) (session.Session, config.Values, error) {
	options := config.Names(config.Measuring)
	panes := make([]tmux.Pane, 1)
	var err error
	if panes[0], err = server.Pane(os.Getenv("TMUX_PANE"), options...); err != nil && calling.Entry.JobID != "" {
		panes, _ = server.Panes(options...) // a background worker is not told its pane
	}
	for _, pane := range slices.DeleteFunc(panes, func(pane tmux.Pane) bool { return pane.ID == "" }) {
		if shown, err := session.InPane(pane); err == nil && shown.ID == calling.ID {
			return shown, pane.Values, nil
		}
	}
	return calling, globalOptions(server), nil
}

// globalOptions returns the settings for a session that is in no pane.
func globalOptions(server tmux.Server) config.Values {
	values := config.Values{}
	for _, name := range config.Names(config.Measuring) {
		value, err := server.Run(tmux.Command{"show-options", "-gqv", name})
		if err != nil {
			return nil
		}
		values[name] = value
	}
	return values
}

func describe(s *session.Session) string {
	name, budget := words.OneLine(cmp.Or(s.Name, s.ID)), words.Grouped(s.Limits.Budget)
	var line string
	if tokens := s.Reading.Tokens; s.Measured() {
		line = fmt.Sprintf("%s  %s / %s tokens  %d%%  %s", name, words.Grouped(tokens), budget,
			s.Limits.Figure(tokens), coloured(s.Level(), s.Limits.LongStep(tokens)))
	} else {
		line = fmt.Sprintf("%s  %s, no figure until its next reply / %s tokens  %s", name, s.Reading.State, budget, s.Limits.LongStep(0))
	}
	if s.Activity == session.Ended {
		line += "  (ended)"
	}
	return line
}
