// Package transcript reads Claude Code's transcripts from the end. It never writes one.
package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"bed-down/internal/disk"
)

// State says what kind of reading a transcript gives.
type State string

// The states. Only Measured comes with a number.
const (
	Measured  State = "measured"
	Compacted State = "compacted"
	Fresh     State = "fresh"
)

// Reading is the size of a session's context at its last request.
type Reading struct {
	State  State
	Tokens int64
}

var (
	errShrank    = errors.New("it shrank while it was read")
	errGarbled   = errors.New("the usage of its last reply is not in whole numbers")
	errNotAsSent = errors.New("it was saved as UTF-16, with CR line ends or as a JSON array; a transcript is UTF-8, one record to a line")
)

// `\u00` catches names that are spelled with escapes.
var measuringNeedles = []string{`"usage"`, "compact_boundary", `\u00`}

// Read returns the reading of the transcript at path.
func Read(path string) (Reading, error) {
	file, info, err := disk.Open(path)
	if err != nil {
		return Reading{}, err
	}
	defer file.Close()
	reading, _, err := lastReading(backward{source: file, to: info.Size()}, isSubagent(path))
	if err != nil {
		return Reading{}, fmt.Errorf("reading %s: %w", path, err)
	}
	return reading, nil
}

// lastReading returns the last reading in a stretch, or Fresh, and where its line ends.
func lastReading(stretch backward, ofSubagent bool) (reading Reading, lineEnd int64, err error) {
	reading.State = Fresh
	stretch.needles = measuringNeedles
	var s scanner
	err = stretch.walk(func(l line) (bool, error) {
		s.reset(stretch.source, l)
		measured := s.measure()
		if measured.garbled(ofSubagent) {
			return true, errGarbled
		}
		found, proven := measured.reading(ofSubagent)
		if proven {
			reading, lineEnd = found, l.end
		}
		return proven, s.readErr
	})
	if err == nil && reading.State == Fresh && stretch.from == 0 && wasConverted(stretch.source) {
		err = errNotAsSent
	}
	return reading, lineEnd, err
}

// wasConverted spots files in which no line can parse, which would pass for fresh.
func wasConverted(source io.ReaderAt) bool {
	head := make([]byte, 4096)
	n, _ := source.ReadAt(head, 0)
	head = head[:n]
	for _, start := range []string{"[", "\xff\xfe", "\xfe\xff", "{\x00\"\x00", "\x00{\x00\""} {
		if bytes.HasPrefix(head, []byte(start)) {
			return true
		}
	}
	return bytes.Contains(head, []byte("}\r{"))
}

func isSubagent(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "agent-")
}
