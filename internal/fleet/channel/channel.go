// Package channel keeps an agent's dispatch.log: one event to a line, only ever appended to.
package channel

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
)

const eventVersion = 1

// Kinds of event. Their names are a promise to other programs.
const (
	Message     = "message"
	Reply       = "reply"
	Interrupted = "interrupted"
	Failure     = "failure"
	Wake        = "wake"
	Sleep       = "sleep"
	Relief      = "relief"
	Command     = "command"
	Exit        = "exit"
	Routine     = "routine"
)

// Event is one line of the log.
type Event struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Event   string    `json:"event"`
	// ID ties an outcome to its message or routine run, and an exit to its command.
	ID      string `json:"id,omitempty"`
	Routine string `json:"routine,omitempty"`
	Text    string `json:"text,omitempty"`
	Status  *int   `json:"status,omitempty"`
}

// IsOutcome reports whether the event ends a message or a routine run. Each has exactly one.
func (e *Event) IsOutcome() bool {
	return e.ID != "" && (e.Event == Reply || e.Event == Interrupted || e.Event == Failure)
}

// Path returns where the log is.
func Path(a agent.Agent) string {
	return a.Path(agent.LogsDir, "dispatch.log")
}

// End returns the offset from which Read gives only events that are still to come.
func End(a agent.Agent) int64 {
	return disk.StampOf(Path(a)).Size
}

// Append adds an event durably, or leaves the log as it was.
func Append(a agent.Agent, event Event) error {
	if event.Version = eventVersion; event.Time.IsZero() {
		event.Time = time.Now()
	}
	event.Time = event.Time.UTC().Truncate(time.Millisecond)
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(event); err != nil {
		return err
	}
	file, err := os.OpenFile(Path(a), os.O_CREATE|os.O_RDWR|os.O_APPEND|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := appendLine(file, line.Bytes()); err != nil {
		return fmt.Errorf("writing to the channel %s: %w", a.Channel(), err)
	}
	return nil
}

func appendLine(file *os.File, line []byte) error {
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	if _, _ = file.ReadAt(last, max(size-1, 0)); last[0] != '\n' {
		line = append([]byte{'\n'}, line...) // a power cut left half a line
	}
	if _, err = file.Write(line); err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(size)
	}
	return err
}

// AppendOnce is Append for work that a crash may make someone repeat: it does
// nothing if the message already has this event, or an outcome, after offset from.
func AppendOnce(a agent.Agent, from int64, event Event) (added bool, err error) {
	found := false
	_, err = Read(a, from, func(earlier Event) {
		found = found || earlier.ID == event.ID && (earlier.Event == event.Event || earlier.IsOutcome())
	})
	if err != nil || found {
		return false, err
	}
	return true, Append(a, event)
}

// Read visits the events after an offset, and returns the offset to go on from.
// Lines that are not events, as an adopted log may hold, are passed over.
func Read(a agent.Agent, from int64, visit func(Event)) (int64, error) {
	file, info, err := disk.Open(Path(a))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return from, err
	}
	defer file.Close()
	if from > info.Size() {
		from = 0 // it was rotated
	}
	length, err := scan(io.NewSectionReader(file, from, info.Size()-from), visit)
	return from + length, err
}

func scan(source io.Reader, visit func(Event)) (length int64, err error) {
	lines := bufio.NewReader(source)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return length, err
		}
		length += int64(len(line))
		var event Event
		if json.Unmarshal(line, &event) == nil && event.Version > 0 && event.Event != "" {
			visit(event)
		}
	}
}

// Last returns the newest events that keep accepts, at most count of them and
// oldest first, and the offset to go on from. It reads little more than it needs.
func Last(a agent.Agent, count int, keep func(Event) bool) (events []Event, next int64, err error) {
	for window := int64(64 << 10); ; window *= 4 {
		from := max(End(a)-window, 0)
		events = events[:0]
		next, err = Read(a, from, func(event Event) {
			if keep(event) {
				events = append(events, event)
			}
		})
		if err != nil || from == 0 || len(events) >= count {
			return events[max(len(events)-count, 0):], next, err
		}
	}
}
