package mockapi

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"bed-down/internal/testkit/script"
)

type request struct {
	Model    string
	Stream   bool
	Tools    []json.RawMessage
	Messages []message
}

type message struct {
	Role    string
	Content blocks
}

type block struct{ Type, Text string }

type blocks []block

func (b *blocks) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*b = blocks{{"text", text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(b))
}

func (m message) text() string {
	var text strings.Builder
	for _, block := range m.Content {
		text.WriteString(block.Text + "\n")
	}
	return text.String()
}

func (m message) callsTool() bool {
	return slices.ContainsFunc(m.Content, func(b block) bool { return b.Type == "tool_use" })
}

// isConversation is false for the client's side requests: titles, suggestions and summaries.
func (r *request) isConversation() bool {
	var last string
	for _, m := range r.Messages {
		if m.Role == "user" {
			last = m.text()
		}
	}
	return len(r.Tools) > 0 && !strings.Contains(last, "[SUGGESTION") && !strings.Contains(last, "<analysis>")
}

var reminder = regexp.MustCompile(`(?s)<system-reminder>.*?</system-reminder>`)

// nextReply replays the conversation's scripts to find the size reached and the place in the current turn.
func (r *request) nextReply(rulesFile string) script.Reply {
	tokens := int64(script.DefaultTokens)
	var prompt, input string
	var replies []script.Reply
	next := func() script.Reply {
		// Input after a turn's end, or a scripted prompt in the middle of one, starts a new script.
		if expanded := script.Expand(prompt, input, rulesFile); len(replies) == 0 || expanded != "" && expanded == prompt {
			replies = script.Replies(expanded)
		}
		reply := replies[0]
		tokens = cmp.Or(reply.Tokens, tokens)
		reply.Tokens, replies, prompt, input = tokens, replies[1:], "", ""
		return reply
	}
	for _, m := range r.Messages {
		if m.Role == "assistant" {
			if next(); !m.callsTool() {
				replies = nil
			}
			continue
		}
		input += m.text()
		for _, block := range m.Content {
			if own := strings.TrimSpace(reminder.ReplaceAllString(block.Text, "")); own != "" && m.Role == "user" {
				prompt = own
			}
		}
	}
	return next()
}
