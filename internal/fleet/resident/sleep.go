package resident

import (
	"errors"
	"os"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/poll"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/words"
)

// Sleep ends the agent's session unless it is in use, and reports whether it was awake.
func Sleep(a agent.Agent) (wasAwake bool, err error) {
	err = with(a, disk.Lock, func(k *keeper) error {
		if err := errors.Join(k.reconcile(), k.greet()); err != nil {
			return err
		}
		wasAwake = k.Pane != nil
		return k.sleep("on request")
	})
	return wasAwake, err
}

// Retire ends the agent's session, whatever is queued, and calls leave before any other can start.
func Retire(a agent.Agent, leave func() error) error {
	return with(a, disk.Lock, func(k *keeper) error {
		if err := k.reconcile(); err != nil {
			return err
		}
		if k.Pane != nil {
			if reason := k.inUse(); reason != "" {
				return fault.Refused("not removing %s: %s", a.Name, reason).Advise("look: bed-down fleet attach %s", a.Name)
			}
			if err := k.dismiss(); err != nil {
				return err
			}
		}
		if err := leave(); err != nil {
			return err
		}
		_ = os.Remove(a.Run(stateFile))
		return nil
	})
}

func (k *keeper) sleep(why string) error {
	if k.Pane == nil && !k.Opening {
		return nil
	}
	reason := k.inUse()
	if waiting := k.waiting(); reason == "" && waiting > 0 {
		reason = "it has " + words.Count(waiting, "message") + " queued"
	} else if reason == "" && (!k.Pane.Ready || k.Succession != nil || k.reliefRequested()) {
		reason = "it is starting a session"
	}
	if reason != "" {
		return fault.Refused("not putting %s to sleep: %s", k.Name, reason).Advise("look: bed-down fleet attach %s", k.Name)
	}
	k.remember(k.live())
	if err := k.logSleep(why); err != nil {
		return err
	}
	if err := k.dismiss(); err != nil {
		return err
	}
	return k.save()
}

func (k *keeper) logSleep(why string) error {
	if draft := talk.Look(k.server(), k.Pane.ID).Draft; draft != "" {
		why += "; this was left unsent at its prompt: " + draft
	}
	return k.log(channel.Sleep, why)
}

// inUse says why ending the running client would lose something, or nothing.
func (k *keeper) inUse() string {
	switch live := k.live(); {
	case k.Pane == nil:
		return "it is starting a session"
	case live == nil && k.Pane.Ready:
		return "its state cannot be told"
	case live != nil && live.Activity == session.Waiting:
		return "it is waiting for an answer"
	case k.Turn != nil, live != nil && live.Activity != session.Idle:
		return "it is working"
	case k.attached():
		return "someone is attached to it"
	}
	return ""
}

func (k *keeper) idleSince(live *session.Session) time.Time {
	if live != nil && time.UnixMilli(live.Entry.StatusSince).After(k.ActiveAt) {
		return time.UnixMilli(live.Entry.StatusSince)
	}
	return k.ActiveAt
}

// remember notes the session that "wake --resume" would bring back, and reports whether that is news.
func (k *keeper) remember(live *session.Session) bool {
	if live == nil || live.ID == k.Conversation || disk.StampOf(live.Transcript).Size == 0 {
		return false
	}
	k.Conversation = live.ID
	return true
}

// lockBriefly outwaits a look at the agent, but not real work on it.
func lockBriefly(path string) (release func(), err error) {
	poll.Until(100*time.Millisecond, func() bool {
		release, err = disk.TryLock(path)
		return !errors.Is(err, disk.ErrLocked)
	})
	return release, err
}
