// Package resident wakes an agent, gives it its messages and puts it to sleep.
// Every step starts from the disk and holds the agent's lock, so any process
// can take the next one, and a kill at any point loses nothing.
package resident

import (
	"errors"
	"io/fs"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/proc"
	"bed-down/internal/relief"
	"bed-down/internal/session"
	"bed-down/tmux"
)

const (
	stateVersion   = 1
	stateFile      = "state.json"
	firstBackOff   = 500 * time.Millisecond
	longestBackOff = 5 * time.Minute
)

// state is all that is remembered of an agent's process.
type state struct {
	Version int    `json:"version"`
	Pane    *place `json:"pane,omitempty"`
	// Opening holds the agent's place from before its pane is opened until that is stored.
	Opening bool  `json:"opening,omitempty"`
	Turn    *turn `json:"turn,omitempty"`
	// Succession lasts until the successor's first turn is over, and no longer.
	Succession *relief.Succession `json:"succession,omitempty"`
	// Heir is the session that took the last handoff, until a later wake.
	Heir string `json:"heir,omitempty"`
	// Conversation is the last session that had one, and Resume the one for the next client to bring back.
	Conversation string    `json:"conversation,omitempty"`
	Resume       string    `json:"resume,omitempty"`
	ActiveAt     time.Time `json:"active_at,omitzero"`
	// Measured is the size at which the ceiling was last checked, and Asked that after the last request for a handoff.
	Measured int64 `json:"measured,omitempty"`
	Asked    int64 `json:"asked,omitempty"`
	// Held says why messages are not being delivered.
	Held     string    `json:"held,omitempty"`
	Failures int       `json:"failures,omitempty"`
	RetryAt  time.Time `json:"retry_at,omitzero"`
}

// place is the pane that the agent's client runs in.
type place struct {
	Socket  string        `json:"socket"`
	ID      string        `json:"id"`
	Process proc.Identity `json:"process"`
	Since   time.Time     `json:"since"`
	Ready   bool          `json:"ready"`
}

func (p *place) server() tmux.Server { return tmux.Server{Socket: p.Socket} }
func (p *place) pane() tmux.Pane     { return tmux.Pane{ID: p.ID, PID: p.Process.PID} }

// keeper is an agent and its state.
type keeper struct {
	agent.Agent
	state
}

func load(a agent.Agent) (*keeper, error) {
	k := &keeper{Agent: a}
	if err := disk.ReadJSON(a.Run(stateFile), stateVersion, &k.state); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return k, err
	}
	return k, nil
}

// with runs work under the agent's lock, taken by disk.Lock or disk.TryLock.
func with(a agent.Agent, lock func(string) (func(), error), work func(*keeper) error) error {
	release, err := lock(a.Run("lock"))
	if err != nil {
		return err
	}
	defer release()
	if !a.Exists() {
		return fault.Failed("%s has been removed", a.Name)
	}
	k, err := load(a)
	if err != nil {
		return err
	}
	return work(k)
}

func (k *keeper) save() error {
	k.Version = stateVersion
	return disk.WriteJSON(k.Run(stateFile), k.state)
}

func (k *keeper) running() bool {
	return k.Pane != nil && k.Pane.Process.Alive()
}

// holdsPlace reports whether the agent counts against the cap, as it also does between two sessions of a relief.
func (k *keeper) holdsPlace() bool {
	return k.running() || k.Opening || k.Pane != nil && k.Succession != nil
}

// live returns the agent's session, or nil while it has none that can be told.
func (k *keeper) live() *session.Session {
	if !k.running() {
		return nil
	}
	found, err := session.InPane(k.Pane.pane())
	if err != nil || found.Entry.Status == "" {
		return nil
	}
	return &found
}

func (k *keeper) server() tmux.Server {
	if k.Pane == nil {
		return tmux.Server{}
	}
	return k.Pane.server()
}

func (k *keeper) waiting() int {
	return len(inbox.Unanswered(k.Agent))
}

func (k *keeper) hasWork() bool {
	return k.Turn != nil || k.Succession != nil || k.waiting() > 0
}

func (k *keeper) log(kind, text string) error {
	return channel.Append(k.Agent, channel.Event{Event: kind, Text: text})
}

// report tells the channel and the person of a failure.
func (k *keeper) report(text string) error {
	err := k.log(channel.Failure, text)
	if err == nil { // or the caller comes back, and it would be announced each time
		channel.Announce(k.server(), k.Agent, channel.Event{Event: channel.Failure, Text: text})
	}
	return err
}

// hold notes why messages wait.
func (k *keeper) hold(reason string) error {
	if reason == k.Held {
		return nil
	}
	k.Held = reason
	return k.save()
}

// setBack notes a failure and puts off the next start. One that only repeats the last is not reported again.
func (k *keeper) setBack(reason string) error {
	if reason != k.Held {
		if err := k.report(reason); err != nil {
			return err
		}
	}
	k.RetryAt = time.Now().Add(min(firstBackOff<<min(k.Failures, 16), longestBackOff))
	k.Held, k.Failures = reason, k.Failures+1
	return k.save()
}

func (k *keeper) backingOff() bool {
	wait := time.Until(k.RetryAt)
	return wait > 0 && wait <= longestBackOff // any longer, and the clock was set back
}
