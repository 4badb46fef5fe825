package board

import (
	"cmp"
	"slices"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
)

// subagent is measured against its parent's limits. It is busy while it runs, and ended afterwards.
type subagent struct {
	session.Session
	err     error
	cursor  transcript.Cursor
	written time.Time
}

// subagentsOf lists the running subagents by name, then the finished ones, newest first.
// If the session has not stirred since known was read, the disk is left alone.
func subagentsOf(parent *session.Session, known []subagent, unstirred bool) []subagent {
	if unstirred && (len(known) == 0 || known[0].Activity == session.Ended) {
		known = slices.Clone(known)
		for i := range known {
			known[i].Limits = parent.Limits
		}
		return known
	}
	cursors := make(map[string]transcript.Cursor, len(known))
	for i := range known {
		cursors[known[i].ID] = known[i].cursor
	}
	var all []subagent
	for _, found := range claude.Subagents(parent.Transcript) {
		cursor, err := cursors[found.ID].Advance(found.Transcript)
		next := subagent{err: err, cursor: cursor, written: time.Now(), Session: session.Session{
			Name: found.Name, ID: found.ID, Pane: parent.Pane, Transcript: found.Transcript,
			Activity: session.Busy, Reading: cursor.Reading, Limits: parent.Limits,
		}}
		if cursor.Stamp.Changed > 0 {
			next.written = time.Unix(0, cursor.Stamp.Changed)
		}
		// One that was killed, alone or with an earlier client, was never marked as finished.
		abandoned := parent.Activity == session.Idle && time.Since(next.written) > time.Minute
		if found.Finished || abandoned || next.written.Before(parent.Started()) {
			next.Activity = session.Ended
		}
		all = append(all, next)
	}
	slices.SortStableFunc(all, func(a, b subagent) int {
		if a.Activity == session.Ended && b.Activity == session.Ended {
			return b.written.Compare(a.written)
		}
		return cmp.Or(cmp.Compare(a.Activity, b.Activity), cmp.Compare(a.Name, b.Name))
	})
	return all
}

func (s *subagent) doing() string {
	if s.Activity == session.Ended {
		return "finished"
	}
	return "running"
}
