package transcript

import (
	"bytes"
	"fmt"
	"io"

	"bed-down/internal/disk"
)

// How much of a file's end a cursor remembers, to tell an append from a rewrite.
const sealSize = 4096

// Cursor remembers a reading, so that the next look costs one stat if nothing
// changed, and otherwise reads only what was appended. The zero Cursor knows nothing.
type Cursor struct {
	Reading Reading
	Stamp   disk.Stamp
	Offset  int64  // a start of a line; Reading holds for everything before it
	Seal    string // digest of the bytes just before Offset
}

// Advance returns the cursor for the transcript as it is now.
func (c Cursor) Advance(path string) (Cursor, error) {
	stamp := disk.StampOf(path)
	if stamp == c.Stamp && stamp != (disk.Stamp{}) {
		return c, nil
	}
	file, info, err := disk.Open(path)
	if err != nil {
		return Cursor{}, err
	}
	defer file.Close()
	size := info.Size()
	appended := stamp.Inode == c.Stamp.Inode && (size > c.Stamp.Size || size == c.Stamp.Size && c.Stamp.Changed < 0)
	if !appended || sealBefore(file, c.Offset) != c.Seal {
		c = Cursor{}
	}
	reading, lineEnd, err := lastReading(backward{source: file, from: c.Offset, to: size}, isSubagent(path))
	if err != nil {
		return Cursor{}, fmt.Errorf("reading %s: %w", path, err)
	}
	next := Cursor{Reading: reading, Stamp: stamp.ToKeep()}
	if reading.State == Fresh && c.Offset > 0 {
		next.Reading = c.Reading
	}
	// A reading from a line that is still open may not outlive that line.
	if lineEnd < size {
		next.Offset = lastLineStart(file, c.Offset, size)
		next.Seal = sealBefore(file, next.Offset)
	}
	return next, nil
}

func lastLineStart(source io.ReaderAt, from, to int64) int64 {
	start := from
	_ = backward{source: source, from: from, to: to, needles: []string{""}}.walk(func(l line) (bool, error) {
		start = l.start
		return true, nil
	})
	return start
}

func sealBefore(source io.ReaderAt, offset int64) string {
	end := make([]byte, min(offset, sealSize))
	if _, err := source.ReadAt(end, offset-int64(len(end))); err != nil || !bytes.HasSuffix(end, []byte("\n")) {
		return ""
	}
	return disk.Key(string(end))
}
