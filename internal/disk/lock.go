package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// ErrLocked reports that another process holds a lock.
var ErrLocked = errors.New("held by another process")

// TryLock takes the lock at path or returns ErrLocked. The lock ends with
// release, or with the process.
func TryLock(path string) (release func(), err error) {
	return lock(path, syscall.LOCK_EX|syscall.LOCK_NB)
}

// Lock waits for the lock at path.
func Lock(path string) (release func(), err error) {
	return lock(path, syscall.LOCK_EX)
}

func lock(path string, how int) (func(), error) {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		err = syscall.Flock(int(file.Fd()), how)
	}
	if err != nil {
		_ = file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = ErrLocked
		}
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return func() { _ = file.Close() }, nil
}
