package relief

import (
	"errors"
	"strings"
	"syscall"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const (
	// A client that is going to fail on start-up may register first.
	steadyFor = 400 * time.Millisecond
	// A dialog that has stood this long is not start-up passing by.
	dialogFor = 3 * time.Second
)

// lookout watches a pane until its new session has taken over.
type lookout struct {
	plan   *Plan
	paneID string
	record *seat.Record
	brief  *briefing

	next                  session.Session
	readySince, heldSince time.Time
	err                   error
}

// awaitNext returns the session that has taken the seat, once it is seen alive with what it was sent.
func (p *Plan) awaitNext(paneID string, record *seat.Record, brief *briefing) (session.Session, error) {
	l := &lookout{plan: p, paneID: paneID, record: record, brief: brief}
	if !poll.Until(p.startTimeout, l.settled) {
		l.err = l.timedOut()
	}
	if l.err == nil && record.Stage == seat.Starting {
		crashPoint("taken")
		l.err = record.Update(func(r *seat.Record) {
			if r.Stage == seat.Starting {
				r.Stage, r.Successor = seat.Done, l.next.ID
			}
		})
	}
	if l.err != nil {
		return l.next, l.err
	}
	if record.Stage != seat.Done {
		return l.next, l.failure()
	}
	crashPoint("done")
	brief.giveBack()
	return l.next, p.seatNext(&l.next, p.Request.Undo)
}

func (p *Plan) seatNext(next *session.Session, broughtBack bool) error {
	if err := p.Seat.Take(next); err != nil {
		return err
	}
	return p.Seat.Update(func(s *seat.Seat) {
		if s.SparedUntil = (time.Time{}); broughtBack {
			s.SparedUntil = time.Now().Add(sparedFor)
		}
	})
}

func (l *lookout) settled() bool {
	pane, paneErr := l.plan.server.Pane(l.paneID)
	if stored, err := seat.LoadRecord(l.record.Dir); err == nil {
		*l.record = stored
	}
	if l.record.Stage != seat.Starting {
		return true
	}
	if errors.Is(paneErr, tmux.ErrNoPane) || errors.Is(paneErr, tmux.ErrNoServer) {
		l.err = fault.Failed("pane %s was closed before its new session started", l.paneID).Advise("see: bed-down history")
		return true
	}
	l.next, _ = session.InPane(pane)
	ready, held := l.ready(), false
	if !ready {
		held = l.next.Activity == session.Waiting || strings.Contains(l.screen(), "Enter to confirm")
	}
	if stood(&l.heldSince, held, dialogFor) {
		l.err = l.notTaken("is waiting at a dialog", "answer it, and the session goes on")
	}
	return stood(&l.readySince, ready, steadyFor) || l.err != nil
}

// stood reports whether a condition has held at every look for this long.
func stood(since *time.Time, holds bool, length time.Duration) bool {
	if !holds {
		*since = time.Time{}
	} else if since.IsZero() {
		*since = time.Now()
	}
	return holds && time.Since(*since) >= length
}

func (l *lookout) ready() bool {
	if l.next.ID == "" || l.next.Client.Identity == l.plan.Live.Client.Identity {
		return false
	}
	if l.plan.Request.Undo {
		resumed := l.plan.Next.Flags.Value("--resume")
		return (l.next.Entry.Status != "" || l.next.Activity == session.Idle) && (resumed == "" || resumed == l.next.ID)
	}
	opening, _ := transcript.ReadOpening(l.next.Transcript)
	if !strings.Contains(opening.Prompt, receiptMark(l.record)) {
		return false
	}
	taken := l.brief.takenBy(opening)
	if !taken && opening.Sent {
		l.err = l.notTaken("started without the handoff attached", "tell it to read "+l.record.Path(seat.HandoffFile))
	}
	return taken
}

func (l *lookout) screen() string {
	screen, _ := l.plan.server.Run(tmux.Command{"capture-pane", "-p", "-t", l.paneID})
	return strings.TrimSpace(screen)
}

func (l *lookout) notTaken(state, remedy string) error {
	other := "; or bring the old one back: bed-down undo --force --pane " + l.paneID
	if l.plan.Request.NewWindow {
		other = "; the old session is still running in pane " + l.plan.Pane.ID
	}
	return fault.Failed("the new session in pane %s %s", l.paneID, state).Advise("%s%s", remedy, other)
}

// timedOut ends a client that never showed a sign of life, which makes the pane fall back. Any other is left for the person.
func (l *lookout) timedOut() error {
	pane, _ := l.plan.server.Pane(l.paneID)
	berth, err := proc.Get(pane.PID)
	if err != nil || l.next.ID != "" || l.screen() != startingNote || berth.Foreground == berth.Group || berth.Foreground <= 1 {
		return l.notTaken("has not taken over after "+words.Span(l.plan.startTimeout), "look at the pane")
	}
	if err := l.record.Update(func(r *seat.Record) { r.Failure = "it showed nothing for " + words.Span(l.plan.startTimeout) }); err != nil {
		return err
	}
	_ = syscall.Kill(-berth.Foreground, syscall.SIGKILL)
	if !poll.Until(5*time.Second, l.settled) {
		return l.notTaken("does not start", "look at the pane")
	}
	return l.err
}

// failure waits for the pane's fallback and says how things stand.
func (l *lookout) failure() error {
	p, record := l.plan, l.record
	l.brief.giveBack()
	failed := fault.Failed("the new session did not start: %s", record.Failure)
	if p.Request.NewWindow {
		_ = record.Update(func(r *seat.Record) { r.Stage = seat.Failed })
		return failed.Advise("%q is still running in pane %s", p.Live.Name, p.Pane.ID)
	}
	var backSince time.Time
	poll.Until(p.startTimeout, func() bool {
		pane, _ := p.server.Pane(l.paneID)
		l.next, _ = session.InPane(pane)
		if stored, err := seat.LoadRecord(record.Dir); err == nil {
			*record = stored
		}
		return record.Stage != seat.Resuming || stood(&backSince, l.next.ID != "", steadyFor)
	})
	if record.Stage != seat.Resuming || l.next.ID == "" {
		return failed.Advise("%s", p.recoveryAdvice())
	}
	if err := errors.Join(record.Update(func(r *seat.Record) { r.Stage = seat.Failed }), p.seatNext(&l.next, true)); err != nil {
		return errors.Join(failed, err)
	}
	return failed.Advise("%q was resumed in pane %s with its whole conversation", l.next.Name, l.paneID)
}
