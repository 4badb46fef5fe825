package channel

import (
	"time"

	"bed-down/internal/config"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/notify"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type notice struct {
	Version int       `json:"version"`
	Event   string    `json:"event"`
	Time    time.Time `json:"time"`
	Message string    `json:"message"`
	Agent   string    `json:"agent"`
	ID      string    `json:"id,omitempty"`
	Routine string    `json:"routine,omitempty"`
	Text    string    `json:"text"`
}

// Announce passes an event to the person's @bed-down-notify command.
func Announce(server tmux.Server, a agent.Agent, event Event) {
	command, _ := server.Run(tmux.Command{"show-options", "-gqv", config.Notify.Name})
	notify.Run(command, notice{
		Version: 1, Event: event.Event, Time: time.Now().UTC().Truncate(time.Second),
		Message: a.Channel() + ": " + words.Clip(words.OneLine(event.Text), 200),
		Agent:   a.Name, ID: event.ID, Routine: event.Routine, Text: event.Text,
	})
}

// Conclude logs and announces an outcome, unless a run that crashed already has.
func Conclude(server tmux.Server, a agent.Agent, from int64, outcome Event) error {
	added, err := AppendOnce(a, from, outcome)
	if added && err == nil {
		Announce(server, a, outcome)
	}
	return err
}
