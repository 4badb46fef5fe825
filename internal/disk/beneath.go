package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// ErrLink reports a symbolic link where none is followed.
var ErrLink = errors.New("a symbolic link, which is never followed here")

// OpenBeneath opens a file or folder in dir, which someone less trusted can
// change at any moment. Unlike os.Root, it follows no link even within dir.
func OpenBeneath(dir, name string) (*os.File, error) {
	path := filepath.Join(dir, name)
	if !filepath.IsLocal(name) {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrInvalid}
	}
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	const flags = unix.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_CLOEXEC
	for part := range strings.SplitSeq(filepath.Clean(name), "/") {
		fd, err := unix.Openat(int(file.Fd()), part, flags, 0)
		for errors.Is(err, unix.EINTR) {
			fd, err = unix.Openat(int(file.Fd()), part, flags, 0)
		}
		_ = file.Close()
		if errors.Is(err, unix.ELOOP) {
			err = ErrLink
		}
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
		file = os.NewFile(uintptr(fd), path)
	}
	return file, nil
}

// ReadBeneath returns a regular file of at most limit bytes, opened by OpenBeneath.
// With ErrTooLarge it still returns the first limit bytes.
func ReadBeneath(dir, name string, limit int64) ([]byte, fs.FileInfo, error) {
	file, err := OpenBeneath(dir, name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, info, &fs.PathError{Op: "open", Path: file.Name(), Err: ErrNotRegular}
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err == nil && int64(len(data)) > limit {
		return data[:limit], info, &fs.PathError{Op: "read", Path: file.Name(), Err: ErrTooLarge}
	}
	return data, info, err
}
