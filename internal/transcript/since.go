package transcript

import (
	"slices"
	"strings"
	"time"
)

// Timestamps can run backwards, so one old reply does not end the search.
const olderRepliesToPass = 20

// Aftermath is what happened in a session after some moment.
type Aftermath struct {
	// Growth is the tokens gained since the first request after the moment.
	Growth    int64
	Compacted bool
	// Prompts holds all that the model had not answered at the moment, oldest first.
	Prompts []Prompt
}

// Since tells what happened after a moment, such as the saving of a handoff.
func Since(path string, moment time.Time) (Aftermath, error) {
	var after Aftermath
	var requests []request // last first
	var queue unsentQueue
	olderReplies := 0
	needles := []string{`"user"`, `"usage"`, `"system"`, `"queued_command"`, `"queue-operation"`}
	err := fromEnd(path, needles, func(r *record) bool {
		later := r.time().After(moment)
		if prompt, typed := r.prompt(); typed && (later || olderReplies == 0 && !prompt.Local) {
			after.Prompts = append(after.Prompts, prompt)
		}
		if prompt, unsent := queue.visit(r); unsent {
			after.Prompts = append(after.Prompts, prompt)
		}
		switch reading, proven := r.reading(); {
		case !proven:
		case reading.State == Compacted:
			after.Compacted = after.Compacted || later
		case later:
			requests = append(requests, request{r.Message.ID, reading.Tokens})
		default:
			// A reply that began before the moment does not follow it.
			requests = slices.DeleteFunc(requests, func(q request) bool { return q.id != "" && q.id == r.Message.ID })
			olderReplies++
		}
		return olderReplies >= olderRepliesToPass
	})
	if len(requests) > 0 {
		after.Growth = requests[0].tokens - requests[len(requests)-1].tokens
	}
	slices.Reverse(after.Prompts)
	return after, err
}

type request struct {
	id     string
	tokens int64
}

// unsentQueue finds, going backwards, prompts that were queued and never taken.
type unsentQueue struct{ taken bool }

func (q *unsentQueue) visit(r *record) (Prompt, bool) {
	// The client empties its queue at once and by the end of a turn.
	q.taken = q.taken || r.Subtype == "turn_duration" || r.Type == "queue-operation" && r.Operation != "enqueue"
	text := string(r.Content)
	unsent := !q.taken && r.Operation == "enqueue" && text != "" && !writtenByClient(text) && !strings.HasPrefix(text, OwnMark)
	return Prompt{Text: text, At: r.time()}, unsent
}
