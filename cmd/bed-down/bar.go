package main

import (
	"cmp"
	"os"

	"bed-down/internal/autopilot"
	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/status"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

type statusCommand struct {
	Pane       string `xor:"target" placeholder:"ID" help:"A tmux pane, such as %3. By default, $TMUX_PANE."`
	Transcript string `xor:"target" placeholder:"FILE" help:"A transcript. tmux is not asked for options."`
}

// Run keeps errors on stderr, which tmux does not show.
func (c *statusCommand) Run() error {
	segment, err := c.segment()
	if segment != "" {
		_, _ = os.Stdout.WriteString(segment + "\n")
	}
	return err
}

func (c *statusCommand) segment() (string, error) {
	callers := config.CallerOverrides("")
	if c.Transcript != "" {
		reading, err := transcript.Read(c.Transcript)
		found := session.Session{Reading: reading}
		if err == nil {
			err = found.Measure(nil, callers...)
		}
		if err != nil {
			return "", err
		}
		return status.Look(nil).Segment(&found), nil
	}
	id := cmp.Or(c.Pane, os.Getenv("TMUX_PANE"))
	if id == "" {
		return "", fault.Usage("no pane is named: $TMUX_PANE is not set").Advise("in a tmux format, use: --pane '#{pane_id}'")
	}
	pane, err := tmux.Server{}.Pane(id, status.Fields()...)
	if err != nil {
		return "", err
	}
	finding := session.NewSurveyor(status.SocketOf(tmux.Server{})).Survey([]tmux.Pane{pane}, callers...)[0]
	if !finding.HasClient() {
		return "", nil
	}
	return tmux.JobOutput(status.Draw(&finding)), finding.Err
}

type tickCommand struct {
	Client string `hidden:""`
}

func (c *tickCommand) Run() error {
	findings, err := status.Tick(tmux.Server{}, c.Client)
	for i := range findings {
		if finding := &findings[i]; finding.NewSession {
			_ = seat.Follow(&finding.Session) // the bar does not depend on the state folder
		}
		autopilot.Announce(tmux.Server{}, &findings[i])
	}
	return err
}
