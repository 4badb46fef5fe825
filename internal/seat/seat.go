// Package seat stores seats and their chains of reliefs. A seat is a post that
// one session after another holds.
package seat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/proc"
	"bed-down/internal/session"
)

const seatVersion = 1

// Seat is what is stored about one seat.
type Seat struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	// Name is only a label: that of the last session seen in the seat.
	Name    string    `json:"name"`
	Dir     string    `json:"dir"`
	Created time.Time `json:"created"`
	// Handoff is the path that the seat used last.
	Handoff string `json:"handoff,omitempty"`
	Holder  Holder `json:"holder"`
	// Sessions lists every session id seen in the seat.
	Sessions []string `json:"sessions"`
	// SparedUntil keeps automatic reliefs away from a session that was brought back or kept.
	SparedUntil time.Time `json:"spared_until,omitzero"`
}

// Holder is the last session seen in a seat.
type Holder struct {
	SessionID string        `json:"session_id"`
	Client    proc.Identity `json:"client"`
	Config    claude.Config `json:"config"`
}

// Path returns a path inside the seat's own folder.
func (s *Seat) Path(parts ...string) string {
	return disk.State("seats", s.ID, filepath.Join(parts...))
}

// Stored reports whether the seat is on disk. A session has a seat before anything is written.
func (s *Seat) Stored() bool {
	return s.Version > 0
}

// Load returns the stored seat with this id.
func Load(id string) (Seat, error) {
	if !claude.IsSessionID(id) {
		return Seat{}, fmt.Errorf("seat %q: %w", id, fs.ErrNotExist)
	}
	seat := Seat{ID: id}
	err := disk.ReadJSON(seat.Path("seat.json"), seatVersion, &seat)
	seat.ID = id
	return seat, err
}

// All returns every seat that can be read, newest first, and what kept any other from it.
func All() ([]Seat, error) {
	entries, _ := os.ReadDir(disk.State("seats"))
	var seats []Seat
	var problems error
	for _, entry := range entries {
		if seat, err := Load(entry.Name()); err == nil {
			seats = append(seats, seat)
		} else if entry.IsDir() && !errors.Is(err, fs.ErrNotExist) {
			problems = errors.Join(problems, err)
		}
	}
	slices.SortFunc(seats, func(a, b Seat) int { return b.Created.Compare(a.Created) })
	return seats, problems
}

// Update changes the seat on disk, starting from what is there now.
func (s *Seat) Update(change func(*Seat)) error {
	release, err := disk.Lock(s.Path("lock"))
	if err != nil {
		return err
	}
	defer release()
	if stored, err := Load(s.ID); err == nil {
		*s = stored
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	change(s)
	s.Version = seatVersion
	return disk.WriteJSON(s.Path("seat.json"), s)
}

// Take records that a session holds the seat now.
func (s *Seat) Take(live *session.Session) error {
	holder := Holder{live.ID, live.Client.Identity, live.Config}
	if s.Stored() && s.Holder == holder && s.Name == live.Name && s.Dir == live.Dir {
		return nil
	}
	err := errors.Join(link(bySession, live.ID, s.ID), link(byClient, clientKey(holder.Client), s.ID))
	if err != nil {
		return err
	}
	return s.Update(func(seat *Seat) {
		seat.Holder, seat.Name, seat.Dir = holder, live.Name, live.Dir
		if !slices.Contains(seat.Sessions, live.ID) {
			seat.Sessions = append(seat.Sessions, live.ID)
		}
	})
}

// Live reports whether a running session holds the seat. When in doubt, it does.
func (s *Seat) Live() bool {
	if s.Holder.Client.Alive() {
		return true
	}
	for _, entry := range s.Holder.Config.LiveEntries() {
		_, environment, _ := proc.Command(entry.PID)
		if slices.Contains(s.Sessions, entry.SessionID) || markedSeat(environment.Get(session.SeatVariable), entry.PID) == s.ID {
			return true
		}
	}
	return false
}
