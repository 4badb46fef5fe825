package relief

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/poll"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// startBeside starts the successor in a new window, and ends the live session
// only when the successor has the handoff.
func (p *Plan) startBeside(record *seat.Record, brief *briefing) (session.Session, error) {
	berth, err := p.newBerth(record, brief.prompt, nil)
	if err != nil {
		return session.Session{}, p.abandon(record, brief, err)
	}
	defer berth.close()
	if !p.unchanged() {
		return session.Session{}, p.abandon(record, brief, errChanged)
	}
	// Two live clients cannot share a name: the later one would get a random suffix.
	if p.Live.Name != "" && p.Next.Flags.Value("--name") == p.Live.Name {
		if err := p.rename(p.Live.Name + "-relieved-" + strconv.Itoa(record.Number)); err != nil {
			return session.Session{}, p.abandon(record, brief, fmt.Errorf("it could not give up its name: %w", err))
		}
	}
	crashPoint("renamed")
	pane, err := p.openWindow(berth.command)
	if err == nil {
		crashPoint("opened")
		err = berth.handOver(record)
	}
	if err != nil {
		_ = p.rename(p.Live.Name)
		return session.Session{}, p.abandon(record, brief, err)
	}
	crashPoint("handed-over")
	next, err := p.awaitNext(pane, record, brief)
	if err != nil {
		if record.Stage == seat.Failed {
			_ = p.rename(p.Live.Name)
		}
		return next, err
	}
	if p.Pane.Values["window_active"] == "1" {
		_, _ = p.server.Run(tmux.Command{"select-window", "-t", pane})
	}
	return next, p.retire(record)
}

func (p *Plan) rename(name string) error {
	name = words.OneLine(name)
	hasName := func() bool {
		now, _ := session.InPane(p.Pane)
		return now.Name == name
	}
	if hasName() {
		return nil
	}
	if p.Request.Force && !p.Request.Keep && (p.Live.Activity == session.Busy || p.Live.Activity == session.Waiting) {
		// Escape declines a dialog and stops a turn, so that the Enter below cannot approve anything.
		_, _ = p.server.Run(tmux.Command{"send-keys", "-t", p.Pane.ID, "Escape"})
		poll.Until(5*time.Second, func() bool {
			now, _ := session.InPane(p.Pane)
			return now.Activity != session.Busy && now.Activity != session.Waiting
		})
	}
	if now, _ := session.InPane(p.Pane); now.Activity == session.Busy {
		return talk.ErrNotListening
	}
	if err := talk.Type(p.server, p.Pane, "/rename "+name); err != nil {
		return err
	}
	if !poll.Until(10*time.Second, hasName) {
		return errors.New("/rename had no effect")
	}
	return nil
}

// openWindow returns the new pane, with the settings that were in force in the old one.
func (p *Plan) openWindow(command []string) (string, error) {
	id, err := p.server.Run(append(tmux.Command{"new-window", "-d", "-a", "-t", p.Pane.Window, "-P", "-F", "#{pane_id}", "--"}, command...))
	if err != nil {
		return "", err
	}
	pane, err := FindPane(p.server, id)
	if err != nil {
		return "", err
	}
	settings := []tmux.Command{{"set-option", "-p", "-t", id, SeatOption, p.Seat.ID}}
	for _, name := range config.Names(config.All()) {
		if value := p.Pane.Values[name]; value != pane.Values[name] {
			settings = append(settings, tmux.Command{"set-option", "-p", "-t", id, "--", name, value})
		}
	}
	return id, p.server.RunBatch(settings)
}

// retire closes the predecessor's pane and no other, unless it is to be kept or has been put to work again.
func (p *Plan) retire(record *seat.Record) error {
	now, err := session.InPane(p.Pane)
	if err != nil {
		return nil //nolint:nilerr // the person ended it meanwhile
	}
	prompted := promptedSince(&now, record.At)
	_, active := guard.Checks{checkActivity(now.Activity)}.Lifting(p.Request.lifts()...).Blocker()
	if !p.Request.Keep && !prompted && !active && now.ID == p.Live.ID {
		// The person may have begun a draft while the successor started.
		if draft := talk.Look(p.server, p.Pane.ID).Draft; draft != "" {
			if err := disk.Write(record.Path(seat.DraftFile), []byte(draft+"\n")); err != nil {
				return err
			}
		}
		if err := p.server.Kill(p.Pane); err != nil {
			return err
		}
		p.awaitEnd()
		return nil
	}
	err = errors.Join(seat.SetAside(&now, record.Number), record.Update(func(r *seat.Record) { r.Kept = true }))
	if err == nil && !p.Request.Keep {
		return fault.Failed("the successor has the handoff, but %q was used meanwhile and is still running", now.Name).
			Advise("end it in pane %s when you are done with it", p.Pane.ID)
	}
	return err
}
