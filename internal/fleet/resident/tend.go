package resident

import (
	"errors"
	"fmt"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/session"
	"bed-down/internal/words"
)

// Need is what an agent wants of its supervisor after a step.
type Need int

// The needs.
const (
	Nothing  Need = iota // it is asleep with nothing to do
	Place                // call Admit
	Starting             // look again after StartPause
	Stepped              // look again at once
	Watching             // it is working or backing off
	Resting              // it is idle
)

// NeedsTending reports whether Tend could have anything to do.
func NeedsTending(a agent.Agent) bool {
	k, err := load(a)
	return err != nil || k.Pane != nil || k.Opening || k.hasWork()
}

// Tend takes the agent's next step.
func Tend(a agent.Agent) (need Need, err error) {
	err = with(a, disk.Lock, func(k *keeper) (err error) {
		if need, err = k.step(); errors.Is(err, errNotNow) {
			need, err = Watching, nil
		}
		if err != nil {
			if stored, loadErr := load(a); loadErr == nil { // the step may have changed k without saving it
				_ = stored.hold(err.Error())
			}
		}
		return err
	})
	return need, err
}

// Queue notes that the agent waits behind others to be woken.
func Queue(a agent.Agent) error {
	return with(a, disk.Lock, func(k *keeper) error {
		if k.Held != "" || k.Pane != nil {
			return nil
		}
		return k.hold("it is waiting for its turn to wake")
	})
}

func (k *keeper) step() (Need, error) {
	if err := errors.Join(k.reconcile(), k.greet()); err != nil {
		return Watching, err
	}
	switch {
	case k.Pane == nil && !k.hasWork() && k.Held != "":
		k.Held, k.Failures, k.RetryAt = "", 0, time.Time{} // the next message starts with a clean slate
		return Nothing, k.save()
	case k.Pane == nil && !k.hasWork():
		return Nothing, nil
	case k.Pane == nil && k.backingOff():
		return Watching, nil
	case k.Pane == nil:
		return Place, nil
	case !k.Pane.Ready && time.Since(k.Pane.Since) < slowStart:
		return Starting, nil
	case !k.Pane.Ready:
		return Watching, nil
	}
	live := k.live()
	if live == nil {
		return Watching, nil
	}
	if k.remember(live) {
		return Stepped, k.save()
	}
	switch {
	case k.Turn != nil:
		return k.follow(live)
	case live.Activity == session.Idle, live.Activity == session.Background:
		return k.occupy(live)
	case k.waiting() > 0:
		return Watching, nil
	default:
		return Resting, nil
	}
}

// reconcile catches up with a wake that was cut short, and with a client that has gone.
func (k *keeper) reconcile() error {
	if k.Opening {
		if err := k.open(); err != nil {
			return k.setBack("it did not start: " + err.Error())
		}
	}
	if k.Pane != nil && !k.running() {
		starting := !k.Pane.Ready
		if err := k.bury(); err != nil {
			return err
		}
		if starting && k.Pane == nil {
			return k.failedToResume()
		}
	}
	if k.Turn != nil && !k.Turn.Due && !k.Turn.Client.Alive() {
		return k.afterCrash()
	}
	return nil
}

// occupy finds the next thing for an idle session to do.
func (k *keeper) occupy(live *session.Session) (Need, error) {
	if k.Succession != nil {
		return Stepped, k.brief(live)
	}
	if acted, err := k.mindCeiling(live); acted || err != nil {
		return Stepped, err
	}
	if rules.Outdated(k.Agent) && k.inUse() == "" {
		return Stepped, k.restart(live)
	}
	queued := inbox.IDs(k.Agent, inbox.Queued) // listed first, since messages move from here to there
	if strays := inbox.IDs(k.Agent, inbox.Flight); len(strays) > 0 {
		message, _ := inbox.Load(k.Agent, inbox.Flight, strays[0]) // its id is enough
		k.Turn = &turn{Kind: messageTurn, ID: strays[0], Offset: message.Offset}
		return Stepped, k.conclude(channel.Interrupted, cutOff)
	}
	if len(queued) > 0 {
		return Stepped, k.deliver(live, queued[0])
	}
	settings, err := agent.LoadSettings(k.Root)
	if idle := time.Since(k.idleSince(live)); err == nil && idle >= settings.SleepAfter.Value() {
		if err = k.sleep(fmt.Sprintf("after %s idle", words.Span(idle))); fault.Code(err) == fault.ExitRefused {
			err = nil
		}
	}
	return Resting, err
}

// restart puts the conversation under rules that have changed, so that a revoked grant does not linger.
func (k *keeper) restart(live *session.Session) error {
	if err := k.logSleep("to take up its new rules"); err != nil {
		return err
	}
	if err := k.dismissToResume(live); err != nil {
		return err
	}
	k.Opening = true // it keeps its place
	return k.save()
}
