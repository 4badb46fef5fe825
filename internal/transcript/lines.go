package transcript

import (
	"bytes"
	"io"
)

// Small enough that touching its pages costs less than the reads that it saves.
const defaultBlockSize = 32 << 10

// A needle may be this long and still be found across the edge of a block.
const longestNeedle = 32

// line is one line of a transcript, without its newline.
type line struct {
	start, end int64
	data       []byte // nil when the line is not inside one block; valid only during the visit
}

// backward walks the lines of a stretch of a file from last to first, in constant memory.
type backward struct {
	source    io.ReaderAt
	from, to  int64
	needles   []string // only lines that hold one of these are visited
	blockSize int64
}

// walk calls visit for each line with a needle, until visit says to stop.
func (b backward) walk(visit func(line) (stop bool, err error)) error {
	if b.blockSize == 0 {
		b.blockSize = defaultBlockSize
	}
	buffer := make([]byte, min(b.blockSize, b.to-b.from)+longestNeedle)
	var starts []int
	lineEnd, wanted := b.to, false
	for high := b.to; high > b.from; {
		low := max(high-b.blockSize, b.from)
		block := buffer[:min(high+longestNeedle, lineEnd)-low]
		if n, err := b.source.ReadAt(block, low); n < len(block) {
			return shrank(err)
		}
		starts = lineStarts(starts[:0], block[:high-low], low == b.from)
		for i := len(starts) - 1; i >= 0; i-- {
			current := line{start: low + int64(starts[i]), end: lineEnd}
			if wanted || b.hasNeedle(block[starts[i]:]) {
				if lineEnd == low+int64(len(block)) {
					current.data = block[starts[i]:]
				}
				if stop, err := visit(current); stop || err != nil {
					return err
				}
			}
			block = block[:max(starts[i]-1, 0)]
			lineEnd, wanted = current.start-1, false
		}
		wanted = wanted || b.hasNeedle(block)
		high = low
	}
	return nil
}

func lineStarts(starts []int, block []byte, startsWithLine bool) []int {
	if startsWithLine {
		starts = append(starts, 0)
	}
	for at := 0; ; {
		newline := bytes.IndexByte(block[at:], '\n')
		if newline < 0 {
			return starts
		}
		at += newline + 1
		starts = append(starts, at)
	}
}

func (b backward) hasNeedle(text []byte) bool {
	for _, needle := range b.needles {
		if bytes.Contains(text, []byte(needle)) {
			return true
		}
	}
	return false
}

// shrank names the cause when a read falls short of the size that the file had.
func shrank(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // ReadAt returns it bare
		return errShrank
	}
	return err
}
