package relief

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/handoff"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// ask tells the session to write its handoff, if it can be told right now.
func (w *waiter) ask(plan *Plan, live *session.Session) error {
	path := plan.Review.Doc.Path
	if err := handoff.Reserve(path, live, &plan.Seat); err != nil {
		return plan.untouched(err)
	}
	at := time.Now()
	err := talk.Send(w.server, plan.Pane, live, askText(path))
	if errors.Is(err, talk.ErrNotListening) {
		w.heldBy = "it has not been at its prompt to be asked"
		return nil
	} else if err != nil {
		return plan.untouched(err)
	}
	w.askedAt = at
	return nil
}

// askText is one line, and short enough that the client does not mark it as pasted.
func askText(path string) string {
	return claude.Unmention(words.OneLine(fmt.Sprintf(
		"%s The user wants a fresh session to take over from you. Write your handoff to %s now, for a reader "+
			"with none of your context. Say what to do next, not what happened, under these headings: %s. "+
			"Then end your turn and do nothing else; bed-down does the rest.",
		transcript.OwnMark, path, strings.Join(handoff.Headings(), "; "))))
}
