package resident

import (
	"errors"
	"fmt"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/session"
	"bed-down/internal/words"
)

const (
	startTimeout = time.Minute
	// A start that has taken this long is probably at a dialog.
	slowStart = 8 * time.Second
	// StartPause is how often a starting client is looked at: its wake is that much longer at worst.
	StartPause = 20 * time.Millisecond
)

// ErrFull reports that the fleet is at its cap, and that no resident can be put to sleep.
var ErrFull = errors.New("every place for a resident is taken by an agent that is in use")

// Admit starts an agent that has work waiting, or returns ErrFull.
func Admit(a agent.Agent) error {
	return with(a, disk.Lock, func(k *keeper) error {
		if k.Pane != nil || k.Opening || !k.hasWork() {
			return nil
		}
		err := k.start("")
		if errors.Is(err, ErrFull) {
			return errors.Join(err, k.hold(ErrFull.Error()))
		} else if err != nil {
			return k.setBack("it did not start: " + err.Error())
		}
		return nil
	})
}

// Wake returns once the agent's client is at its prompt, and reports whether it was asleep.
// With resume, that client has the agent's last conversation.
func Wake(a agent.Agent, resume bool) (woken bool, err error) {
	return wake(a, resume, 2*startTimeout)
}

// Summon is Wake for a person who is about to attach, and can answer whatever a slow start is waiting for.
func Summon(a agent.Agent) error {
	if _, err := wake(a, false, slowStart); !errors.Is(err, errStillStarting) {
		return err
	}
	return nil
}

var errStillStarting = errors.New("has not reached its prompt")

func wake(a agent.Agent, resume bool, patience time.Duration) (woken bool, err error) {
	err = with(a, disk.Lock, func(k *keeper) error {
		if err := k.reconcile(); err != nil {
			return err
		}
		conversation := ""
		switch {
		case k.Pane != nil && resume:
			return fault.Refused("%s is already awake", a.Name).Advise("first: bed-down fleet sleep %s", a.Name)
		case resume && k.Conversation == "":
			return fault.Refused("%s has no conversation to resume", a.Name).Advise("wake it without --resume")
		case resume:
			conversation, k.Heir = k.Conversation, ""
		}
		if woken = k.Pane == nil; woken {
			if err := k.start(conversation); errors.Is(err, ErrFull) {
				return fault.Refused("not waking %s: %w", a.Name, err).Advise("raise max_residents in %s", a.Root.Path(agent.SettingsFile))
			} else if err != nil {
				return fault.Failed("%s did not start: %w", a.Name, err)
			}
		}
		return k.awaitReady(patience)
	})
	return woken, err
}

func (k *keeper) awaitReady(patience time.Duration) error {
	for ; k.Pane != nil && !k.Pane.Ready; time.Sleep(StartPause) {
		if time.Since(k.Pane.Since) > patience {
			return fault.Failed("%s %w", k.Name, errStillStarting).Advise("look: bed-down fleet attach %s", k.Name)
		}
		if err := errors.Join(k.reconcile(), k.greet()); err != nil {
			return err
		}
	}
	if k.Pane == nil {
		return fault.Failed("%s: %s", k.Name, k.Held)
	}
	return nil
}

// greet notes that a starting client has reached its prompt, or gives up on it.
func (k *keeper) greet() error {
	if k.Pane == nil || k.Pane.Ready {
		return nil
	}
	if live := k.live(); live != nil && live.Activity != session.Waiting && hasTools(k.Agent, live.Client.PID) {
		how := ""
		if k.Resume != "" {
			how = "with its last conversation"
		}
		k.Pane.Ready, k.ActiveAt, k.Resume, k.Held = true, time.Now(), "", ""
		return errors.Join(k.log(channel.Wake, how), k.save())
	}
	if age := time.Since(k.Pane.Since); age > slowStart && k.Held == "" {
		return k.hold("it has not reached its prompt; look: bed-down fleet attach " + k.Name)
	} else if age < startTimeout || k.attached() {
		return nil
	}
	reason := fmt.Sprintf("it did not reach its prompt in %s: %s", words.Span(startTimeout), k.lastWords())
	if err := k.dismiss(); err != nil {
		return err
	}
	return errors.Join(k.setBack(reason), k.failedToResume())
}
