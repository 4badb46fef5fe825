package channel

import (
	"fmt"
	"strings"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/notify"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// Show writes the event as a line of conversation, safe for a terminal. Further
// lines are indented, so that no text can pass for another event.
func (e *Event) Show(a agent.Agent) string {
	speaker, text := "--", e.Text
	switch e.Event {
	case Message:
		speaker = "you:"
	case Reply:
		speaker = a.Name + ":"
	case Command:
		speaker = "$"
	case Exit:
		if text == "" && e.Status != nil {
			text = fmt.Sprintf("exit status %d", *e.Status)
		}
	default:
		text = strings.TrimSuffix(e.Event+": "+text, ": ")
	}
	if e.Routine != "" {
		speaker += " [" + words.OneLine(e.Routine) + "]"
	}
	text = strings.ReplaceAll(strings.TrimSpace(words.Inert(text)), "\n", "\n    ")
	return fmt.Sprintf("%s %s %s", e.Time.Local().Format("2006-01-02 15:04"), speaker, text)
}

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
