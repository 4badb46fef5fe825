// Package board shows every session on a tmux server and what each needs. It
// owns nothing: it reads what other packages keep, and acts by running bed-down.
package board

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/handoff"
	"bed-down/internal/relief"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/status"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// entry is all that the board knows of one pane's session.
type entry struct {
	session.Finding
	place string
	// formerName stands in for the moment that a client starts or exits, when it is not registered.
	formerName string

	detailed  bool
	subagents []subagent
	saved     time.Time // the handoff; zero if there is none
	window    int       // of the day, from 1; 0 if the seat cannot be read
	pending   bool      // a bed-down waits for it
	recent    transcript.Series
}

// surveyor reads a server again and again, each time only what changed. One goroutine uses it at a time.
type surveyor struct {
	server   tmux.Server
	sessions func() *session.Surveyor
	last     map[string]entry
}

func newSurveyor(server tmux.Server) *surveyor {
	// The bar's cache is only read: saving it would hide new sessions from the next tick.
	sessions := sync.OnceValue(func() *session.Surveyor { return session.NewSurveyor(status.SocketOf(server)) })
	go sessions() // it loads while tmux lists the panes
	return &surveyor{server: server, sessions: sessions}
}

// glance returns the readings alone, most urgent first.
func (s *surveyor) glance() ([]entry, error) {
	callers := config.CallerOverrides("")
	if _, err := (config.Values{}).Limits(callers...); err != nil {
		return nil, err
	}
	options := config.Names(config.Measuring, []config.Option{config.Handoff, config.ASCII})
	panes, err := s.server.Panes(append(options, "session_name", "window_index", "pane_index", "socket_path")...)
	if err != nil {
		return nil, err
	}
	split := map[string]int{}
	for _, pane := range panes {
		split[pane.Window]++
	}
	var entries []entry
	for _, finding := range s.sessions().Survey(panes, callers...) {
		if !finding.HasClient() {
			continue
		}
		values := finding.Pane.Values
		place := values["session_name"] + ":" + values["window_index"]
		if split[finding.Pane.Window] > 1 {
			place += "." + values["pane_index"]
		}
		entries = append(entries, entry{Finding: finding, place: place})
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.fullness(), a.fullness()))
	})
	return entries, nil
}

// survey is glance with all that takes longer to find out.
func (s *surveyor) survey() ([]entry, error) {
	entries, err := s.glance()
	last := make(map[string]entry, len(entries))
	for i := range entries {
		if e := &entries[i]; e.Err == nil {
			e.detail(s.last[e.Session.Transcript])
			last[e.Session.Transcript] = *e
		}
	}
	s.last = last
	return entries, err
}

func (e *entry) detail(before entry) {
	live, now := &e.Session, time.Now()
	e.detailed = true
	e.subagents = subagentsOf(live, before.subagents, before.detailed && !e.Changed && live.Activity == session.Idle)
	e.recent, _ = before.recent.Advance(live.Transcript, now.Add(-paceWindow)) // without it there is no estimate
	_, e.pending = relief.Pending(e.Pane)
	holder, err := seat.Of(live)
	if err != nil {
		return
	}
	if info, err := os.Stat(handoff.Path(live, &holder, e.Pane.Values)); err == nil {
		e.saved = info.ModTime()
	}
	if records, err := holder.Records(); err == nil {
		e.window = records.Effective(live.ID).Standing().WindowOfDay(now)
	}
}

func (e *entry) rank() int {
	switch {
	case e.Err != nil:
		return 3
	case e.Session.Level() == gauge.Now:
		return 0
	case e.Session.Activity == session.Waiting:
		return 1
	case e.Session.Level() == gauge.Soon:
		return 2
	}
	return 4
}

func (e *entry) fullness() int64 {
	if e.Err != nil {
		return 0
	}
	return e.Session.Limits.Percent(e.Session.Reading.Tokens)
}
