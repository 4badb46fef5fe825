// Package fleet is what a person does with a fleet: one agent for each SSH host, asleep until a message wakes it.
// The command line and the board are two doors to it.
package fleet

import (
	"errors"
	"fmt"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/fleet/supervisor"
)

// Fleet is the agents under one root. Its methods take any spelling of an agent's name.
type Fleet struct {
	Root home.Root
}

// Open returns the user's fleet, which need not exist yet.
func Open() Fleet {
	return Fleet{home.Find()}
}

// Sent is a message that is safely queued.
type Sent struct {
	ID     string
	agent  agent.Agent
	offset int64
}

// Send queues a message and has the agent woken. If the message is queued but
// no supervisor could be started, Sent has an ID and there is an error as well.
func (f Fleet) Send(name, text string) (Sent, error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return Sent{}, err
	}
	message, err := inbox.Put(a, []byte(text))
	if err != nil {
		return Sent{}, err
	}
	if err = supervisor.Ring(f.Root, a.Name); err != nil {
		err = fault.Failed("message %s is queued, but: %w", message.ID, err).Advise("do not send it again; run: bed-down fleet serve")
	}
	return Sent{message.ID, a, message.Offset}, err
}

// Wait returns the message's reply. held is told of each new reason why it is not being delivered.
func (s Sent) Wait(held func(reason string)) (string, error) {
	var outcome channel.Event
	var reason string
	for pause, checked := 5*time.Millisecond, time.Now(); ; pause = min(pause+pause/8, 200*time.Millisecond) {
		var err error
		s.offset, err = channel.Read(s.agent, s.offset, func(event channel.Event) {
			if event.ID == s.ID && event.IsOutcome() {
				outcome = event
			}
		})
		switch {
		case outcome.Event == channel.Reply:
			return outcome.Text, nil
		case outcome.Event != "":
			return "", fault.Failed("message %s: %s: %s", s.ID, outcome.Event, outcome.Text)
		case err != nil:
			return "", err
		case !s.agent.Exists():
			return "", fault.Failed("%s was removed before it answered message %s", s.agent.Name, s.ID)
		case time.Since(checked) > time.Second:
			checked = time.Now()
			_ = supervisor.Ring(s.agent.Root, s.agent.Name) // it may have died
			if now := resident.Look(s.agent).Held; now != "" && now != reason {
				reason = now
				held(reason)
			}
		}
		time.Sleep(pause)
	}
}

// Wake returns once the agent is at its prompt, which takes seconds, and reports whether it was asleep.
func (f Fleet) Wake(name string, resume bool) (woken bool, err error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return false, err
	}
	if woken, err = resident.Wake(a, resume); fault.Code(err) == fault.ExitRefused {
		return woken, err
	}
	if ringErr := supervisor.Ring(f.Root, a.Name); ringErr != nil {
		err = errors.Join(err, ringErr)
	}
	return woken, err
}

// Summon wakes an agent for a person who is about to attach, and returns its tmux socket and pane.
func (f Fleet) Summon(name string) (socket, pane string, err error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return "", "", err
	}
	if err := resident.Summon(a); err != nil {
		return "", "", err
	}
	if err := supervisor.Ring(f.Root, a.Name); err != nil {
		return "", "", err
	}
	status := resident.Look(a)
	if status.Pane == "" {
		return "", "", fault.Failed("%s went back to sleep at once", a.Name).Advise("see why: bed-down fleet log %s", a.Name)
	}
	return status.Socket, status.Pane, nil
}

// Sleep ends the agent's session unless it is in use, and reports whether it was awake.
func (f Fleet) Sleep(name string) (wasAwake bool, err error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return false, err
	}
	return resident.Sleep(a)
}

// Channel returns the last events of an agent's channel as conversation, oldest first and safe for a terminal.
func (f Fleet) Channel(name string, last int) ([]string, error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return nil, err
	}
	events, _, err := channel.Last(a, last, func(channel.Event) bool { return true })
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", a.Channel(), err)
	}
	lines, conversation := make([]string, len(events)), channel.Conversation{Agent: a}
	for i := range events {
		lines[i] = conversation.Show(events[i])
	}
	return lines, nil
}
