package session

import (
	"os"

	"bed-down/internal/disk"
)

// NoteSchedules records whether a session has scheduled prompts, which only its hooks are told.
func NoteSchedules(sessionID string, has bool) {
	if path := disk.Cache("schedules", sessionID); has {
		_ = disk.WriteCache(path, nil)
	} else {
		_ = os.Remove(path)
	}
}

// HasSchedules reports whether the session had scheduled prompts at the end of its last turn.
func (s *Session) HasSchedules() bool {
	return disk.StampOf(disk.Cache("schedules", s.ID)) != disk.Stamp{}
}
