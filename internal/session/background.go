package session

import (
	"errors"
	"io/fs"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/transcript"
)

// followToBackground returns the entry of the worker that now holds a pane's conversation.
func followToBackground(config claude.Config, parked claude.Entry) (claude.Entry, error) {
	worker, err := config.Job(parked.ParkedJobID)
	if err != nil {
		return worker, errors.New("its conversation was moved to a background job that is not running")
	}
	if strings.HasPrefix(worker.SessionID, worker.JobID) &&
		awaitsCopy(config.Transcript(worker.Dir, worker.SessionID), config.Transcript(parked.Dir, parked.SessionID)) {
		worker.SessionID = parked.SessionID
	}
	worker.StartedAt = parked.StartedAt
	return worker, nil
}

// awaitsCopy reports whether the conversation is still only in the original file.
// The worker's appears at its first prompt, and for a moment holds only a header.
func awaitsCopy(worker, original string) bool {
	copied, err := transcript.Read(worker)
	if err != nil || copied.State != transcript.Fresh {
		return errors.Is(err, fs.ErrNotExist)
	}
	source, err := transcript.Read(original)
	return err == nil && source.State != transcript.Fresh
}

// parkedBy returns the entry of the client that handed a worker its conversation, or else the worker's own.
func parkedBy(config claude.Config, worker claude.Entry) claude.Entry {
	for _, entry := range config.LiveEntries() {
		if entry.ParkedJobID == worker.JobID {
			return entry
		}
	}
	return worker
}
