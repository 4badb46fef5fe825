// Package history lists a seat's sessions and clears away the seats that have ended.
package history

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// History is a seat's sessions, oldest first. Its JSON is a promise to other programs.
type History struct {
	Seat     string  `json:"seat"`
	Name     string  `json:"name"`
	Sessions []Entry `json:"sessions"`
}

// Entry is one session's time in a seat.
type Entry struct {
	// Relief is the number that --handoff and --screen take. It is null for the last session, which nothing relieved.
	Relief    *int             `json:"relief"`
	SessionID string           `json:"session_id"`
	Began     time.Time        `json:"began"`
	Ended     *time.Time       `json:"ended"`
	State     transcript.State `json:"state"`
	Tokens    *int64           `json:"tokens"`
	Reason    string           `json:"reason"`
	Task      string           `json:"task"`
	Summary   string           `json:"summary"`
}

// Of returns a seat's history. live is the session in it now, or nil.
func Of(holder *seat.Seat, live *session.Session) (History, error) {
	records, err := holder.Records()
	history := History{Seat: holder.ID, Name: holder.Name, Sessions: []Entry{}}
	last := live
	if last == nil {
		last = lastHolder(holder)
	} else {
		history.Name = live.Name
	}
	current := ""
	if last != nil && last.Activity != session.Ended {
		current = last.ID
	}
	effective := records.Effective(current)
	for _, record := range effective {
		if old := record.Predecessor; old.ID != "" {
			history.Sessions = append(history.Sessions, Entry{
				Relief: &record.Number, SessionID: old.ID, Began: old.Began, Ended: &record.At, State: old.State,
				Tokens: tokens(old.State, old.Tokens), Reason: record.Reason, Task: record.Task, Summary: record.Summary,
			})
		}
	}
	if final, _ := effective.Last(); last != nil && (current != "" || last.ID != final.Predecessor.ID) {
		history.Sessions = append(history.Sessions, lastEntry(last, effective.Standing().Task()))
	}
	return history, err
}

func lastHolder(holder *seat.Seat) *session.Session {
	if holder.Holder.Client.Alive() {
		if live, err := session.OfProcess(holder.Holder.Client.PID); err == nil {
			return &live
		}
	}
	if ended, err := session.FromFile(holder.Holder.Config.Transcript(holder.Dir, holder.Holder.SessionID)); err == nil {
		return &ended
	}
	return nil
}

func lastEntry(last *session.Session, task string) Entry {
	entry := Entry{
		SessionID: last.ID, State: last.Reading.State, Tokens: tokens(last.Reading.State, last.Reading.Tokens),
		Reason: "running", Task: task,
	}
	if last.Activity != session.Ended {
		entry.Began = last.Began()
		return entry
	}
	opening, _ := transcript.ReadOpening(last.Transcript)
	turn, _ := transcript.LastTurn(last.Transcript)
	entry.Began, entry.Ended, entry.Reason = opening.At, &turn.At, "exited"
	return entry
}

func tokens(state transcript.State, count int64) *int64 {
	if state != transcript.Measured {
		return nil
	}
	return &count
}

// Print writes the history as a table.
func (h History) Print(out io.Writer) error {
	fmt.Fprintf(out, "%s (seat %s)\n", words.OneLine(h.Name), h.Seat)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tBEGAN\tLASTED\tTOKENS\tENDED\tSUMMARY")
	for _, entry := range h.Sessions {
		number, end, size, summary := "-", time.Now(), string(entry.State), entry.Summary
		if entry.Relief != nil {
			number = strconv.Itoa(*entry.Relief)
		}
		if entry.Ended != nil {
			end = *entry.Ended
		}
		if entry.Tokens != nil {
			size = words.Grouped(*entry.Tokens)
		}
		if entry.Task != "" {
			summary = "[" + entry.Task + "] " + summary
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", number, entry.Began.Local().Format("Jan _2 15:04"),
			words.ShortSpan(end.Sub(entry.Began)), size, words.OneLine(entry.Reason), words.OneLine(summary))
	}
	return table.Flush()
}

// Find returns the stored seat with this name or id: a live one before any
// that has ended, and the newest of those. others are the rest with that name.
func Find(name string) (found seat.Seat, others []seat.Seat, err error) {
	all, problems := seat.All()
	var names []string
	for _, candidate := range all {
		if candidate.Name == name || len(name) >= 8 && strings.HasPrefix(candidate.ID, name) {
			others = append(others, candidate)
		} else if !slices.Contains(names, candidate.Name) {
			names = append(names, candidate.Name)
		}
	}
	if len(others) == 0 && problems != nil {
		return found, nil, problems
	} else if len(others) == 0 {
		unknown := fault.Failed("no seat is named %q", name)
		if len(names) > 0 {
			unknown = unknown.Advise("there are: %s", words.Clip(words.OneLine(strings.Join(names, ", ")), 400))
		}
		return found, nil, unknown
	}
	at := max(slices.IndexFunc(others, func(s seat.Seat) bool { return s.ID == name }),
		slices.IndexFunc(others, func(s seat.Seat) bool { return s.Name == name && s.Live() }), 0)
	found = others[at]
	return found, slices.Delete(others, at, at+1), nil
}
