package board

import (
	"errors"
	"io/fs"
	"time"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/config"
	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

const predecessorsPlotted = 6

// dossier is what the preview shows of one row. It is read for the chosen row only, away from the drawing.
type dossier struct {
	key        string
	transcript string
	dir        string
	series     map[string]transcript.Series // by path, so that the next look reads only what is new
	points     []transcript.Point
	reliefs    seat.Chain
	review     handoff.Review
	screen     string
	err        error
}

// compile starts on the chosen row's dossier. One is read at a time, so a held key piles nothing up.
func (s *sessions) compile(chosen string) tea.Cmd {
	found, sub := s.find(chosen)
	if found == nil || s.compiling {
		return nil
	}
	s.compiling = true
	e, known := *found, s.dossier.series
	d := dossier{key: chosen, dir: e.Session.Dir, transcript: subjectOf(found, sub).Transcript, series: map[string]transcript.Series{}}
	return func() tea.Msg {
		d.screen, _ = s.server.Run(tmux.Command{"capture-pane", "-p", "-t", e.Pane.ID}) // the pane may have closed
		if d.err = e.Err; d.err != nil {
			return d
		}
		if sub == nil && e.Session.Activity != session.Ended {
			d.err = d.readSeat(s.server, &e.Session)
		}
		for _, relief := range d.reliefs[max(len(d.reliefs)-predecessorsPlotted, 0):] {
			d.readSeries(relief.Predecessor.Transcript, known)
			d.points = append(d.points, transcript.Point{At: relief.At, Reading: transcript.Reading{State: relieved}})
		}
		d.readSeries(d.transcript, known)
		return d
	}
}

func subjectOf(e *entry, sub *subagent) *session.Session {
	if sub != nil {
		return &sub.Session
	}
	return &e.Session
}

func (d *dossier) readSeat(server tmux.Server, live *session.Session) error {
	holder, err := seat.Of(live)
	if err != nil {
		return err
	}
	records, err := holder.Records()
	if err != nil {
		return err
	}
	d.reliefs = records.Effective(live.ID).Standing()
	pane, err := server.Pane(live.Pane, config.Names(config.Relieving)...)
	if err == nil {
		d.review, err = handoff.Judge("", live, &holder, pane.Values)
	}
	return err
}

func (d *dossier) readSeries(path string, known map[string]transcript.Series) {
	series, err := known[path].Advance(path, time.Time{})
	if d.err == nil && !errors.Is(err, fs.ErrNotExist) { // a fresh session has no file, and old ones are cleared away
		d.err = err
	}
	d.series[path], d.points = series, append(d.points, series.Points...)
}
