package resident

import (
	"bed-down/internal/fleet/agent"
	"bed-down/internal/session"
)

// States of an agent, beside the activities of its session.
const (
	StateAsleep   = "asleep"
	StateStarting = "starting"
	StateUnknown  = "unknown"
)

// Status is how an agent stands.
type Status struct {
	State string
	// Queue counts the messages that have no outcome yet, and Held says why they are not moving.
	Queue int
	Held  string
	// The rest is empty for an agent that is asleep.
	Socket, Pane string
	Tokens       *int64
}

// Look takes no lock and runs no program.
func Look(a agent.Agent) Status {
	k, err := load(a)
	status := Status{State: StateAsleep, Queue: k.waiting()}
	if status.Queue > 0 || k.Succession != nil {
		status.Held = k.Held
	}
	if err != nil {
		status.State, status.Held = StateUnknown, err.Error()
	}
	if err != nil || !k.running() {
		return status
	}
	status.Socket, status.Pane = k.Pane.Socket, k.Pane.ID
	live := k.live()
	switch {
	case !k.Pane.Ready:
		status.State = StateStarting
	case live == nil:
		status.State = StateUnknown
	case live.Activity == session.Idle && k.Turn != nil:
		status.State = string(session.Busy)
	default:
		status.State = string(live.Activity)
	}
	if live != nil && live.Measured() {
		status.Tokens = &live.Reading.Tokens
	}
	if status.Queue > 0 && status.State == string(session.Waiting) {
		status.Held = "it is waiting for an answer in its pane"
	}
	return status
}
