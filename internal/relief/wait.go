package relief

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/poll"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const (
	// Someone whose last key in the pane was this recent is still there.
	typingPause = 10 * time.Second
	// A draft that changed this recently is being written, even if the person asked for the relief.
	draftPause = 3 * time.Second
)

// ErrWithdrawn reports a job that was cancelled or replaced by another.
var ErrWithdrawn = errors.New("the bed-down was cancelled")

// waiter is a job on its way to its moment.
type waiter struct {
	*Job
	server  tmux.Server
	askedAt time.Time
	seen    disk.Stamp // of the transcript, when it was last searched for prompts
	heldBy  string     // why the moment has not come

	draft      string
	draftSince time.Time
}

// Run waits for the job's moment and carries it out. A new prompt from the
// person, another session in the pane or a time-out leaves the session alone.
func (j *Job) Run(server tmux.Server) (Outcome, error) {
	defer j.remove()
	if err := j.claim(); err != nil {
		return Outcome{}, err
	}
	plan, err := Inspect(server, j.Request)
	if err != nil {
		return Outcome{}, err
	}
	if j.AtOnce {
		return plan.Carry()
	}
	limit, err := plan.Options().Duration(config.WaitTimeout)
	if err != nil {
		return Outcome{}, err
	}
	w := &waiter{Job: j, server: server}
	var outcome Outcome
	over := poll.Until(limit, func() bool {
		var ready *Plan
		if ready, err = w.look(plan); ready == nil {
			return err != nil
		}
		outcome, err = ready.Carry()
		return !errors.Is(err, errChanged) && !errors.Is(err, errOccupied)
	})
	if !over {
		err = fault.Failed("%s: after %s, %s", plan.declining(), words.Span(limit), w.heldBy).Advise("the session was left as it was")
	}
	return outcome, err
}

// look returns a plan when the moment has come, an error when it never will, and else neither.
func (w *waiter) look(first *Plan) (*Plan, error) {
	if !w.posted() {
		return nil, fault.Failed("%s: %w", first.declining(), ErrWithdrawn)
	}
	live, err := session.InPane(first.Pane)
	switch {
	case errors.Is(err, session.ErrUnknown):
		return w.hold("its state cannot be told")
	case live.ID != first.Live.ID:
		return nil, fault.Refused("%s: its pane no longer holds that session", first.declining())
	case w.prompted(&live):
		return nil, fault.Refused("%s: you gave it a new prompt", first.declining())
	case w.Unattended && SomeoneIsTyping(w.server, first.Pane.ID):
		return w.hold("someone is still typing in its pane")
	case w.Ask && w.askedAt.IsZero():
		return nil, w.ask(first, &live)
	case live.Activity == session.Busy:
		return w.hold("its turn has not ended")
	case live.Activity == session.Waiting:
		return w.hold("it is still waiting for an answer")
	}
	if draft := talk.Look(w.server, first.Pane.ID).Draft; draft != w.draft {
		w.draft, w.draftSince = draft, time.Now()
	}
	if w.draft != "" && time.Since(w.draftSince) < draftPause {
		return w.hold("someone is still typing in its pane")
	}
	plan, err := Inspect(w.server, w.Request)
	if err != nil {
		return nil, err
	}
	if w.Ask && plan.Refusal(guard.Document, guard.Freshness, guard.Activity) == nil {
		if blocker, blocked := plan.Checks.Blocker(); blocked {
			return w.hold(blocker.Finding)
		}
		if turn, _ := transcript.LastTurn(live.Transcript); !plan.Review.Doc.Saved.After(w.askedAt) && (!turn.Ended || turn.At.Before(w.askedAt)) {
			return w.hold("it has not answered")
		}
	}
	// A prompt entered a moment ago may not have reached the transcript.
	if time.Since(time.UnixMilli(live.Entry.StatusSince)).Abs() < transcriptLag || plan.Live.Entry.StatusSince != live.Entry.StatusSince {
		return w.hold("its turn has not ended")
	}
	return plan, nil
}

func (w *waiter) hold(reason string) (*Plan, error) {
	w.heldBy = reason
	return nil, nil
}

func (w *waiter) prompted(live *session.Session) bool {
	stamp := disk.StampOf(live.Transcript)
	if stamp == w.seen {
		return false
	}
	w.seen = stamp.ToKeep()
	return promptedSince(live, w.Since)
}

func promptedSince(live *session.Session, moment time.Time) bool {
	after, _ := transcript.Since(live.Transcript, moment)
	return slices.ContainsFunc(after.Prompts, func(prompt transcript.Prompt) bool { return !prompt.Local && prompt.At.After(moment) })
}

// SomeoneIsTyping reports whether the pane holds a draft or has just had a key from an attached client.
func SomeoneIsTyping(server tmux.Server, paneID string) bool {
	if JustHadKey(server, paneID) {
		return true
	}
	screen := talk.Look(server, paneID)
	return screen.Draft != "" || screen.Hidden != ""
}

// JustHadKey reports whether an attached client that shows the pane was used a moment ago.
func JustHadKey(server tmux.Server, paneID string) bool {
	clients, _ := server.Query(tmux.Command{"list-clients", "-F"}, "pane_id", "client_activity")
	return slices.ContainsFunc(clients, func(client []string) bool {
		lastKey, _ := strconv.ParseInt(client[1], 10, 64)
		return client[0] == paneID && time.Since(time.Unix(lastKey, 0)) < typingPause
	})
}
