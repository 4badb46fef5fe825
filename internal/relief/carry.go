package relief

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/notify"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/tmux"
)

const (
	// The transcript can be this far behind the registry.
	transcriptLag = 400 * time.Millisecond
	// How long automatic reliefs leave alone a session that was brought back.
	sparedFor = 30 * time.Minute
)

var errOccupied = errors.New("another bed-down is at work in that pane")

// Outcome is a relief or undo that succeeded.
type Outcome struct {
	Record seat.Record
	// Session is the one that now holds the seat.
	Session session.Session
	// Message says what happened, in one line.
	Message string
}

// Carry carries out a plan, after running its guards once more. The caller
// must not be in the pane: see Job.Detach.
func (p *Plan) Carry() (Outcome, error) {
	if err := p.Refusal(); err != nil {
		return Outcome{}, err
	}
	release, err := disk.TryLock(paneFile(p.Pane, "lock"))
	if errors.Is(err, disk.ErrLocked) {
		return Outcome{}, fault.Refused("%s: %w", p.declining(), errOccupied)
	} else if err != nil {
		return Outcome{}, p.untouched(err)
	}
	defer release()
	if since := time.Since(time.UnixMilli(p.Live.Entry.StatusSince)); since >= 0 {
		time.Sleep(transcriptLag - since)
	}
	request := p.Request
	request.SessionID = p.Live.ID
	fresh, err := Inspect(p.server, request)
	if err != nil {
		return Outcome{}, err
	}
	if fresh.Pane.PID != p.Pane.PID || fresh.Live.ID != p.Live.ID {
		return Outcome{}, fault.Refused("%s: %w", p.declining(), tmux.ErrPaneChanged)
	}
	if err := fresh.Refusal(); err != nil {
		return Outcome{}, err
	}
	return fresh.commit()
}

func (p *Plan) commit() (Outcome, error) {
	// From here on, stopping half way is worse than finishing.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM)
	defer signal.Stop(interrupts)

	crashPoint("guarded")
	record, err := p.store()
	if err == nil && p.Request.Keeper != nil {
		return p.startKept(&record)
	}
	var brief briefing
	if err == nil && !p.Request.Undo {
		brief, err = p.brief(&record)
	}
	if err != nil {
		return Outcome{}, p.abandon(&record, &brief, err)
	}
	crashPoint("stored")
	var next session.Session
	if p.Request.NewWindow {
		next, err = p.startBeside(&record, &brief)
	} else {
		next, err = p.startInPlace(&record, &brief)
	}
	if err != nil {
		return Outcome{}, err
	}
	_ = next.Measure(p.Options()) // the same options measured the predecessor
	outcome := Outcome{Record: record, Session: next, Message: p.describe(&record, &next)}
	kind := notify.Relieved
	if p.Request.Undo {
		kind = notify.Undone
	}
	notify.Send(p.server, p.Options(), notify.New(kind, &next, outcome.Message))
	return outcome, nil
}

// unchanged is the last look before the session is ended.
func (p *Plan) unchanged() bool {
	now, _ := session.InPane(p.Pane)
	if now.ID != p.Live.ID {
		return false
	}
	return p.Request.Force || now.Activity == p.Live.Activity && now.Entry.StatusSince == p.Live.Entry.StatusSince
}

// abandon takes back a record whose session was never touched.
func (p *Plan) abandon(record *seat.Record, brief *briefing, cause error) error {
	brief.giveBack()
	if record.Dir != "" {
		_ = os.RemoveAll(record.Dir)
	}
	if errors.Is(cause, errChanged) || errors.Is(cause, tmux.ErrPaneChanged) {
		return fault.Refused("%s: %w", p.declining(), cause)
	}
	return p.untouched(cause)
}

func (p *Plan) untouched(cause error) error {
	return fault.Failed("%s: %w", p.declining(), cause).Advise("the session was left as it was")
}

func (p *Plan) describe(record *seat.Record, next *session.Session) string {
	var message string
	switch {
	case p.Request.Undo:
		message = fmt.Sprintf("%q is back in pane %s with its conversation (%s)", next.Name, next.Pane, p.Undoes.Predecessor.Size())
	case p.Request.Keep:
		message = fmt.Sprintf("a successor of %q has the handoff in pane %s; the old session is kept", p.Live.Name, next.Pane)
	default:
		message = fmt.Sprintf("%q bedded down (%s); its successor has the handoff in pane %s", p.Live.Name, record.Predecessor.Size(), next.Pane)
	}
	if _, err := os.Stat(record.Path(seat.DraftFile)); err == nil && !p.Request.Keep {
		message += fmt.Sprintf("; the unsent draft is in: bed-down history --screen %d", record.Number)
	}
	return message
}

// Report tells the person of a failure that no terminal will show.
func Report(server tmux.Server, paneID string, failure error) {
	pane, _ := server.Pane(paneID, config.Names(config.Measuring, config.Relieving)...)
	live, err := session.InPane(pane)
	if err == nil {
		_ = live.Measure(pane.Values)
	}
	notify.Send(server, pane.Values, notify.New(notify.NeedsYou, &live, fault.Line(failure)))
}

// paneFile is a path for what belongs to one pane of one server.
func paneFile(pane tmux.Pane, name string) string {
	return disk.State("panes", disk.Key(pane.Values["socket_path"], pane.ID), name)
}
