package seat

import (
	"slices"
	"time"
)

// Chain is a seat's records, oldest first.
type Chain []Record

// Effective returns the records that did end their session. A record can be
// left unfinished by a kill; then what became of its predecessor decides.
// holder is the id of the session in the seat now, or nothing.
func (c Chain) Effective(holder string) Chain {
	var effective Chain
	for i, record := range c {
		next := holder
		if i+1 < len(c) {
			next = c[i+1].Predecessor.ID
		}
		undone := i+1 < len(c) && c[i+1].Undoes == record.Number
		stayed := record.Predecessor.Client.Alive() || next != "" && next == record.Predecessor.ID
		if record.Stage == Done || record.Stage != Failed && (undone || !stayed) {
			effective = append(effective, record)
		}
	}
	return effective
}

// Standing returns the reliefs of an effective chain that were not undone.
func (c Chain) Standing() Chain {
	var standing Chain
	undos := map[int]bool{}
	removed := map[int]Chain{} // by the number of the undo that removed them
	for _, record := range c {
		if record.Undoes == 0 {
			standing = append(standing, record)
			continue
		}
		undos[record.Number] = true
		// Undoing an undo puts back what that took away, and takes away what it put back.
		if last := len(standing) - 1; len(removed[record.Undoes]) > 0 {
			standing = append(standing, removed[record.Undoes]...)
		} else if last >= 0 && (standing[last].Number == record.Undoes || undos[record.Undoes]) {
			removed[record.Number], standing = Chain{standing[last]}, standing[:last]
		}
	}
	return standing
}

// Last returns the newest record.
func (c Chain) Last() (Record, bool) {
	if len(c) == 0 {
		return Record{}, false
	}
	return c[len(c)-1], true
}

// Task returns the task that the last relief passed on.
func (c Chain) Task() string {
	last, _ := c.Last()
	return last.Task
}

// OnTask counts the reliefs made on a task.
func (c Chain) OnTask(task string) int {
	return len(slices.DeleteFunc(slices.Clone(c), func(r Record) bool { return r.Task != task }))
}

// WindowOfDay returns which of today's sessions the one after these reliefs is, from 1.
func (c Chain) WindowOfDay(now time.Time) int {
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	return 1 + len(slices.DeleteFunc(slices.Clone(c), func(r Record) bool { return r.At.Before(midnight) }))
}
