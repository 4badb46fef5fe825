// Package session finds the Claude Code session in a pane and takes its reading.
package session

import (
	"errors"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
)

// Activity is what a session is doing.
type Activity string

// The activities.
const (
	Idle       Activity = "idle"
	Busy       Activity = "busy"
	Waiting    Activity = "waiting"    // for a person
	Background Activity = "background" // idle, with work running
	Ended      Activity = "ended"
)

// ErrNone reports a pane that runs no client.
var ErrNone = errors.New("no Claude Code session is running there")

// ErrUnknown reports a client whose session or size cannot be told.
var ErrUnknown = errors.New("cannot tell how full the session is")

// Session is one context window, as it was when it was looked at.
type Session struct {
	Name       string
	ID         string
	Pane       string // empty outside this tmux server
	Transcript string
	Activity   Activity
	Reading    transcript.Reading
	// Limits is set by Measure.
	Limits gauge.Limits

	// The rest is empty for a session that has ended.
	Dir       string
	Config    claude.Config
	Client    proc.Process // the process in the pane
	Entry     claude.Entry // the background worker's, if the conversation was moved there
	OwnBudget string       // the client's CTX_BUDGET
	SeatMark  string       // the client's SeatVariable
}

// SeatVariable tells a successor's process which seat it was started for.
const SeatVariable = "BED_DOWN_SEAT"

// Measure sets the limits from the caller's budgets, then the session's own, then the pane's options.
func (s *Session) Measure(options config.Values, callers ...config.Override) (err error) {
	own := config.Override{Setting: "the session's " + config.BudgetVariable, Text: s.OwnBudget}
	s.Limits, err = options.Limits(append(callers[:len(callers):len(callers)], own)...)
	return err
}

// Measured reports whether there is a number.
func (s *Session) Measured() bool {
	return s.Reading.State == transcript.Measured
}

// Level is the session's urgency. Without a number it is OK.
func (s *Session) Level() gauge.Level {
	return s.Limits.Level(s.Reading.Tokens)
}

// Started is when the client's process started.
func (s *Session) Started() time.Time {
	return time.UnixMilli(s.Entry.StartedAt)
}

// Began is when the conversation began, which is before Started if it was resumed.
func (s *Session) Began() time.Time {
	if opening, _ := transcript.ReadOpening(s.Transcript); !opening.At.IsZero() && opening.At.Before(s.Started()) {
		return opening.At
	}
	return s.Started()
}

// Report is a session in JSON. Its fields are a promise to other programs.
type Report struct {
	Name       string           `json:"name"`
	SessionID  string           `json:"session_id"`
	Pane       string           `json:"pane"`
	Transcript string           `json:"transcript"`
	Activity   Activity         `json:"activity"`
	State      transcript.State `json:"state"`
	Tokens     *int64           `json:"tokens"`
	Budget     int64            `json:"budget"`
	Percent    *int64           `json:"percent"`
	Verdict    string           `json:"verdict"`
	HullPct    *int64           `json:"hull_pct"`
	Hull       string           `json:"hull"`
}

// Report returns the session on both scales.
func (s *Session) Report() Report {
	tokens := s.Reading.Tokens
	report := Report{
		Name: s.Name, SessionID: s.ID, Pane: s.Pane, Transcript: s.Transcript, Activity: s.Activity,
		State: s.Reading.State, Budget: s.Limits.Budget,
		Verdict: s.Limits.Verdict(tokens), Hull: s.Limits.HullStatus(tokens),
	}
	if s.Measured() {
		report.Tokens, report.Percent, report.HullPct = &tokens, new(s.Limits.Percent(tokens)), new(s.Limits.HullPercent(tokens))
	}
	return report
}
