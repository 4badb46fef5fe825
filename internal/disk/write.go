package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write replaces path with data atomically, and returns once that is on disk.
// It creates the folders that are missing.
func Write(path string, data []byte) error {
	if err := replace(path, data, true); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteCache is Write without the wait for the disk, for files that may be lost.
func WriteCache(path string, data []byte) error {
	return replace(path, data, false)
}

func replace(path string, data []byte, durable bool) error {
	dir := filepath.Dir(path)
	if err := MakeDir(dir); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".writing-*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && durable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return err
	}
	if durable {
		return SyncDir(dir)
	}
	return nil
}
