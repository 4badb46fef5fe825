package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"bed-down/internal/claude"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// InPane returns the live session in a pane, ErrNone or ErrUnknown.
func InPane(pane tmux.Pane) (Session, error) {
	found, err := trail{}.follow(&proc.Tree{}, pane.PID)
	if err != nil {
		return Session{}, fmt.Errorf("pane %s: %w", pane.ID, err)
	}
	return found.session(pane.ID), nil
}

// OfProcess returns the session of a client of any kind, in tmux or not.
func OfProcess(pid int) (Session, error) {
	process, err := proc.Get(pid)
	if err != nil {
		return Session{}, ErrNone
	}
	_, environment, err := proc.Command(pid)
	if err != nil {
		return Session{}, errors.Join(ErrUnknown, err)
	}
	found, err := trail{Client: clientAt(process, environment)}.refresh()
	return found.session(""), err
}

// Calling returns the session that this process was started from, if any.
// A tmux server started inside a session passes its variables on, so ancestry decides.
func Calling() (Session, bool) {
	pid, _ := claude.Caller(os.Environ())
	if pid == 0 || !proc.Descends(os.Getpid(), pid) {
		return Session{}, false
	}
	found, err := OfProcess(pid)
	return found, err == nil
}

// HoldsCaller reports whether this process runs inside the session.
func (s *Session) HoldsCaller() bool {
	return proc.Descends(os.Getpid(), s.Client.PID) || proc.Descends(os.Getpid(), s.Entry.PID)
}

// FromFile returns a transcript's session. One that the caller's registry does not list has ended.
func FromFile(path string) (Session, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Session{}, err
	}
	for _, entry := range claude.ConfigOf(os.Environ()).LiveEntries() {
		if entry.SessionID != claude.SessionIDOf(path) {
			continue
		}
		if live, err := OfProcess(entry.PID); err == nil && sameFile(live.Transcript, path) {
			return live, nil
		}
	}
	ended := Session{ID: claude.SessionIDOf(path), Transcript: path, Activity: Ended}
	if ended.Reading, err = transcript.Read(path); err != nil {
		return Session{}, err
	}
	ended.Name, err = transcript.Name(path)
	return ended, err
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
