package session

import (
	"errors"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
)

// followToBackground returns the entry of the worker that now holds a pane's conversation.
func followToBackground(config claude.Config, parked claude.Entry) (claude.Entry, error) {
	worker, err := config.Job(parked.ParkedJobID)
	if err != nil {
		return worker, errors.New("its conversation was moved to a background job that is not running")
	}
	// Until its first prompt the worker has no file, and the conversation is still the old one.
	if disk.StampOf(config.Transcript(worker.Dir, worker.SessionID)) == (disk.Stamp{}) && strings.HasPrefix(worker.SessionID, worker.JobID) {
		worker.SessionID = parked.SessionID
	}
	worker.StartedAt = parked.StartedAt
	return worker, nil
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
