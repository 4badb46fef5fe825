package transcript

import (
	"fmt"
	"io"
	"slices"
	"time"

	"bed-down/internal/disk"
)

// A series starts no further back than this, however large the file.
const seriesReach = 128 << 20

// Point is one reading in a session's past: a request's size, or a compaction.
type Point struct {
	At time.Time
	Reading
}

// Series is a transcript's readings over time. Like a Cursor, it reads only
// what was appended since the last look. The zero Series knows nothing.
type Series struct {
	// Points is in the file's order, and its times never run backwards.
	Points []Point

	stamp  disk.Stamp
	offset int64 // a start of a line; Points covers all before it
	seal   string
}

// Advance returns the series as it is now, without the points before since,
// which may only move forward from one call to the next.
func (s Series) Advance(path string, since time.Time) (Series, error) {
	stamp := disk.StampOf(path)
	if stamp == s.stamp && stamp != (disk.Stamp{}) {
		return s.from(since), nil
	}
	file, info, err := disk.Open(path)
	if err != nil {
		return Series{}, err
	}
	defer file.Close()
	if stamp.Inode != s.stamp.Inode || info.Size() < s.offset || sealBefore(file, s.offset) != s.seal {
		s = Series{}
	}
	end := lastLineStart(file, s.offset, info.Size()) // a line that is still open is read next time
	added, err := pointsIn(file, max(s.offset, end-seriesReach), end, since, isSubagent(path))
	if err != nil {
		return Series{}, fmt.Errorf("reading %s: %w", path, err)
	}
	next := Series{slices.Clip(s.Points), stamp.ToKeep(), end, sealBefore(file, end)}
	for _, point := range slices.Backward(added) {
		if last := len(next.Points) - 1; last >= 0 && point.At.Before(next.Points[last].At) {
			point.At = next.Points[last].At
		}
		if !point.At.IsZero() {
			next.Points = append(next.Points, point)
		}
	}
	return next.from(since), nil
}

func (s Series) from(since time.Time) Series {
	first, _ := slices.BinarySearchFunc(s.Points, since, func(p Point, t time.Time) int { return p.At.Compare(t) })
	s.Points = s.Points[first:]
	return s
}

// pointsIn returns the points of a stretch, last first.
func pointsIn(source io.ReaderAt, from, to int64, since time.Time, ofSubagent bool) (points []Point, err error) {
	var s scanner
	older := 0
	err = backward{source: source, from: from, to: to, needles: measuringNeedles}.walk(func(l line) (bool, error) {
		s.reset(source, l)
		if reading, proven := s.measure().reading(ofSubagent); proven {
			s.reset(source, l)
			point := Point{s.timestamp(), reading}
			if points = append(points, point); point.At.Before(since) {
				older++
			}
		}
		return older >= olderRepliesToPass, s.readErr
	})
	return points, err
}

func (s *scanner) timestamp() (at time.Time) {
	s.object(func(key []byte) {
		if string(key) == "timestamp" {
			at, _ = time.Parse(time.RFC3339Nano, s.word())
		} else {
			s.skip()
		}
	})
	return at
}
