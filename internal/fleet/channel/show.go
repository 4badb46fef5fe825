package channel

import (
	"fmt"
	"strings"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/words"
)

// Conversation writes an agent's events for a person, one after another.
type Conversation struct {
	Agent agent.Agent

	open   map[string]string // the start of each message that has no outcome yet
	latest string            // the message that an outcome would seem to answer
}

// Show writes the next event, safe for a terminal. Further lines are indented, so that no text can pass for another event.
func (c *Conversation) Show(e Event) string {
	speaker, text := "--", e.Text
	switch e.Event {
	case Message:
		speaker = "you:"
	case Reply:
		speaker = c.Agent.Name + ":"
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
	if quoted := c.answers(e); quoted != "" {
		speaker += " [re: " + quoted + "]"
	}
	text = strings.ReplaceAll(strings.TrimSpace(words.Inert(text)), "\n", "\n    ")
	return fmt.Sprintf("%s %s %s", e.Time.Local().Format("2006-01-02 15:04"), speaker, text)
}

// answers returns the start of an outcome's message, unless that is plain from their order.
func (c *Conversation) answers(e Event) (quoted string) {
	const longestQuote = 40
	if c.open == nil {
		c.open = map[string]string{}
	}
	if e.Event == Message {
		c.open[e.ID], c.latest = words.Clip(words.OneLine(e.Text), longestQuote), e.ID
	} else if e.IsOutcome() {
		if e.ID != c.latest {
			quoted = c.open[e.ID]
		}
		delete(c.open, e.ID)
		c.latest = ""
	}
	return quoted
}
