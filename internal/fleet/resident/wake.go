package resident

import (
	"errors"
	"fmt"
	"slices"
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
	// StartPause is how often a starting client is looked at: its wake is that much longer at worst.
	StartPause = 20 * time.Millisecond
)

// ErrFull reports that the fleet is at its cap, and that no resident can be put to sleep.
var ErrFull = errors.New("every place for a resident is taken by an agent that is in use")

// Admit starts an agent that has work waiting, or returns ErrFull.
func Admit(a agent.Agent) error {
	return with(a, disk.Lock, func(k *keeper) error {
		if k.Pane != nil || !k.hasWork() {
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
			conversation = k.Conversation
		}
		if woken = k.Pane == nil; woken {
			if err := k.start(conversation); errors.Is(err, ErrFull) {
				return fault.Refused("not waking %s: %w", a.Name, err).Advise("raise max_residents in %s", a.Root.Path(agent.SettingsFile))
			} else if err != nil {
				return fault.Failed("%s did not start: %w", a.Name, err)
			}
		}
		return k.awaitReady()
	})
	return woken, err
}

func (k *keeper) awaitReady() error {
	for ; k.Pane != nil && !k.Pane.Ready; time.Sleep(StartPause) {
		if err := errors.Join(k.reconcile(), k.greet()); err != nil {
			return err
		}
	}
	if k.Pane == nil {
		return fault.Failed("%s: %s", k.Name, k.Held)
	}
	return nil
}

// start opens the agent's pane, in a place that it first makes free.
func (k *keeper) start(conversation string) error {
	release, err := disk.Lock(k.Root.Path("run", "places.lock"))
	if err != nil {
		return err
	}
	defer release()
	if err := k.makeRoom(); err != nil {
		return err
	}
	if k.Turn != nil {
		conversation = k.Turn.Session
	}
	if _, err := k.handoff(); err != nil {
		k.Succession = nil
		if err := k.log(channel.Failure, "its stored handoff is gone: "+err.Error()); err != nil {
			return err
		}
	}
	k.Resume = conversation
	if err := k.save(); err != nil {
		return err
	}
	return k.open()
}

// makeRoom puts residents to sleep, the longest idle first, until there is a place for one more.
func (k *keeper) makeRoom() error {
	settings, err := agent.LoadSettings(k.Root)
	if err != nil {
		return err
	}
	var residents []*keeper
	for _, a := range agent.All(k.Root) {
		if other, err := load(a); err == nil && a != k.Agent && other.running() {
			residents = append(residents, other)
		}
	}
	excess := len(residents) + 1 - settings.MaxResidents
	if excess <= 0 {
		return nil
	}
	residents = slices.DeleteFunc(residents, (*keeper).hasWork)
	for _, other := range residents {
		other.ActiveAt = other.idleSince(other.live())
	}
	slices.SortFunc(residents, func(a, b *keeper) int { return a.ActiveAt.Compare(b.ActiveAt) })
	for _, other := range residents {
		// To wait for its lock while holding two could deadlock.
		if with(other.Agent, lockBriefly, func(o *keeper) error { return o.sleep("to make room for " + k.Name) }) == nil {
			if excess--; excess == 0 {
				return nil
			}
		}
	}
	return ErrFull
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
	if time.Since(k.Pane.Since) < startTimeout || k.attached() {
		return nil
	}
	reason := fmt.Sprintf("it did not reach its prompt in %s: %s", words.Span(startTimeout), k.lastWords())
	if err := k.dismiss(); err != nil {
		return err
	}
	return errors.Join(k.setBack(reason), k.failedToResume())
}
