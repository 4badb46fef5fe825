package seat

import (
	"os"
	"path/filepath"

	"bed-down/internal/disk"
)

// An index is a folder of small files, each leading from a key to a seat.
type index string

const (
	bySession index = "session"
	byClient  index = "client"
	byHandoff index = "handoff"
)

const linkVersion = 1

type storedLink struct {
	Version int    `json:"version"`
	Seat    string `json:"seat"`
}

func (i index) path(key string) string {
	return disk.State("index", string(i), key)
}

func link(in index, key, seatID string) error {
	if linked(in, key) == seatID {
		return nil
	}
	return disk.WriteJSON(in.path(key), storedLink{linkVersion, seatID})
}

func linked(in index, key string) string {
	var stored storedLink
	if disk.ReadJSON(in.path(key), linkVersion, &stored) != nil {
		return ""
	}
	return stored.Seat
}

// UseHandoff records that path is this seat's handoff from now on.
func (s *Seat) UseHandoff(path string) error {
	if err := link(byHandoff, disk.Key(path), s.ID); err != nil {
		return err
	}
	return s.Update(func(seat *Seat) { seat.Handoff = path })
}

// HandoffOwner returns the seat that last used a path for its handoff.
func HandoffOwner(path string) (Seat, bool) {
	owner, err := Load(linked(byHandoff, disk.Key(path)))
	return owner, err == nil
}

// DropDeadLinks removes the index entries of seats that are gone.
func DropDeadLinks() {
	for _, in := range []index{bySession, byClient, byHandoff} {
		files, _ := os.ReadDir(filepath.Dir(in.path("key")))
		for _, file := range files {
			seat := Seat{ID: linked(in, file.Name())}
			if _, err := os.Stat(seat.Path()); seat.ID != "" && os.IsNotExist(err) {
				_ = os.Remove(in.path(file.Name()))
			}
		}
	}
}
