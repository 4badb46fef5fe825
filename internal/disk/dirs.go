// Package disk keeps bed-down's files: private, versioned, and written whole or not at all.
package disk

import (
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"
)

// State returns a path in the folder for what must outlive a restart.
func State(parts ...string) string {
	return filepath.Join(xdg.StateHome, "bed-down", filepath.Join(parts...))
}

// Data returns a path in the folder for what is installed or belongs to the user.
func Data(parts ...string) string {
	return filepath.Join(xdg.DataHome, "bed-down", filepath.Join(parts...))
}

// Cache returns a path in the folder for what can be worked out again.
func Cache(parts ...string) string {
	return filepath.Join(xdg.CacheHome, "bed-down", filepath.Join(parts...))
}

// Key makes a short file name out of any strings.
func Key(parts ...string) string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(strings.Join(parts, "\x00")))
	return strconv.FormatUint(sum.Sum64(), 36)
}

// MakeDir creates a private folder and its parents so that they survive a crash.
func MakeDir(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(path)
	if parent != path {
		if err := MakeDir(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return SyncDir(parent)
}

// SyncDir makes a folder's list of names durable.
func SyncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
