package disk

import (
	"time"

	"golang.org/x/sys/unix"
)

// A file can change again within one step of the kernel's clock and look the same.
const clockStep = 20 * time.Millisecond

// Stamp identifies one state of a file. The zero Stamp is a missing file.
type Stamp struct {
	Inode   uint64
	Size    int64
	Changed int64 // nanoseconds; unlike the time of modification, it cannot be set back
}

// StampOf returns the present state of path.
func StampOf(path string) Stamp {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return Stamp{}
	}
	return Stamp{Inode: stat.Ino, Size: stat.Size, Changed: stat.Ctim.Nano()}
}

// ToKeep returns the stamp to compare with later: one that matches nothing
// if the file changed too recently for its next change to show.
func (s Stamp) ToKeep() Stamp {
	if time.Since(time.Unix(0, s.Changed)).Abs() < clockStep {
		s.Changed = -1
	}
	return s
}
