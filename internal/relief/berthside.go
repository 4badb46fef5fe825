package relief

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// FetchScript runs in the berth. It returns the script that process from
// writes for the record in dir, or fails if that process dies first.
func FetchScript(dir string, from int, terminal io.Writer) (string, error) {
	fmt.Fprintln(terminal, startingNote)
	crashPoint("fetching")
	received := make(chan string, 1)
	go func() {
		script, _ := os.ReadFile(filepath.Join(dir, pipeName))
		received <- string(script)
	}()
	poll.Until(time.Minute, func() bool {
		_, err := proc.Get(from)
		return len(received) > 0 || err != nil
	})
	select {
	case script := <-received:
		if strings.HasSuffix(script, scriptEnd) {
			return unsetOwnVariables() + script, nil
		}
	case <-time.After(100 * time.Millisecond):
	}
	return "", errors.New("the relief was interrupted")
}

// unsetOwnVariables clears what the tmux server gave the pane, so that the client gets its predecessor's environment alone.
func unsetOwnVariables() string {
	var script strings.Builder
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); carriesOver(name) {
			script.WriteString("command unset " + name + " 2>/dev/null\n")
		}
	}
	return script.String()
}

// ClientExited runs in the berth after each attempt to start a client. It
// reports whether the attempt failed, so that the next of those left is due.
func ClientExited(server tmux.Server, dir string, status, left int, terminal io.Writer) (failed bool) {
	record, err := seat.LoadRecord(dir)
	if err != nil || record.Stage != seat.Starting && record.Stage != seat.Resuming {
		return false
	}
	screen, _ := server.Run(tmux.Command{"capture-pane", "-p", "-J", "-t", os.Getenv("TMUX_PANE")})
	// If the relief was interrupted, nobody saw this client do its work and exit.
	worked := status == 0 && (record.Stage == seat.Resuming || record.Undoes != 0 || wasReceived(&record))
	_ = record.Update(func(r *seat.Record) {
		switch {
		case r.Stage == seat.Starting && worked:
			r.Stage = seat.Done
		case r.Stage == seat.Resuming && worked:
			r.Stage = seat.Failed
		case r.Stage == seat.Starting, r.Stage == seat.Resuming:
			if failed = true; r.Failure == "" {
				r.Failure = describeExit(status, screen)
			}
			if r.Stage = seat.Resuming; left == 0 {
				r.Stage = seat.Stranded
			}
		}
	})
	if failed && left > 0 {
		fmt.Fprintln(terminal, "bed-down: that did not start, so the old session is being resumed")
	} else if failed {
		fmt.Fprintln(terminal, "bed-down: claude does not start. Once it does, bring the old session back: bed-down undo")
	}
	return failed
}

func wasReceived(record *seat.Record) bool {
	for _, stored := range record.Predecessor.Config.Transcripts() {
		if stored.Modified.Before(record.At) {
			break
		}
		if opening, _ := transcript.ReadOpening(stored.Path); strings.Contains(opening.Prompt, receiptMark(record)) {
			return true
		}
	}
	return false
}

func describeExit(status int, screen string) string {
	lines := slices.DeleteFunc(strings.Split(screen, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.HasPrefix(line, startingNote)
	})
	reason := fmt.Sprintf("claude exited with status %d", status)
	if len(lines) > 0 {
		reason += ": " + words.Clip(words.OneLine(strings.Join(lines[max(len(lines)-3, 0):], " ")), 300)
	}
	return reason
}
