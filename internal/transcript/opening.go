package transcript

import (
	"strings"
	"time"
)

// Opening is how a conversation began.
type Opening struct {
	At time.Time
	// Prompt is the first that went to the model, whoever sent it.
	Prompt string
	// Cleared is set if it began with /clear.
	Cleared bool
	// Files lists what the client attached before the first reply.
	Files []string
	// Sent is set once the first request was put together, so Files is complete.
	Sent bool
}

// ReadOpening reads a transcript up to its first reply.
func ReadOpening(path string) (Opening, error) {
	var opening Opening
	err := fromStart(path, func(r *record) bool {
		if opening.At.IsZero() {
			opening.At = r.time()
		}
		text := string(r.Message.Content)
		command, isCommand := asTyped(text)
		opening.Cleared = opening.Cleared || opening.Prompt == "" && strings.HasPrefix(command, "/clear")
		switch {
		case r.Type == "user" && opening.Prompt == "" && !r.IsMeta && !isCommand && !writtenByClient(text):
			opening.Prompt = text
		case r.Attachment.Type == "file":
			opening.Files = append(opening.Files, r.Attachment.Filename)
		case r.Type == "assistant":
			opening.Sent = true
		}
		return opening.Sent
	})
	return opening, err
}

// Orders returns the first thing that the person asked for, or nothing.
func Orders(path string) (string, error) {
	var orders string
	err := fromStart(path, func(r *record) bool {
		if prompt, typed := r.prompt(); typed && !prompt.Local {
			orders = prompt.Text
		}
		return orders != ""
	})
	return orders, err
}
