package handoff

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/words"
)

// LargestDoc is the most bytes that a handoff may have.
const LargestDoc = 256 << 10

// ErrMissing reports a handoff that has not been written.
var ErrMissing = errors.New("does not exist")

// Doc is a handoff, read once, so that what is judged is what is passed on.
type Doc struct {
	Path  string
	Saved time.Time
	Raw   []byte
	Text  string // Raw as UTF-8 with plain line ends
}

// Load reads a handoff. Its error is worded to follow the doc's path.
func Load(path string) (Doc, error) {
	doc := Doc{Path: path}
	data, info, err := disk.Read(path, LargestDoc)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return doc, ErrMissing
	case errors.Is(err, disk.ErrTooLarge):
		return doc, fmt.Errorf("has %s bytes, and the limit is 256 KiB", words.Grouped(info.Size()))
	case errors.Is(err, disk.ErrNotRegular):
		return doc, errors.New("is not a regular file")
	case err != nil:
		return doc, fmt.Errorf("cannot be read: %w", errors.Unwrap(err))
	}
	text, isText := words.Decode(data)
	doc.Saved, doc.Raw, doc.Text = info.ModTime(), data, text
	switch {
	case !isText:
		return doc, errors.New("is not text")
	case strings.TrimSpace(text) == "":
		return doc, errors.New("is empty")
	}
	return doc, nil
}

// SameAs reports whether the stored copy at path says the same, however either was saved.
func (d *Doc) SameAs(path string) bool {
	other, err := Load(path)
	return err == nil && strings.TrimSpace(other.Text) == strings.TrimSpace(d.Text)
}

// Summary is the doc in one line: its next action, else its goal, else how it opens.
func (d *Doc) Summary() string {
	sections := parseSections(d.Text)
	for _, wanted := range []string{nextActionHeading, goalHeading, ""} {
		for _, section := range sections {
			if len(section.lines) > 0 && (wanted == "" || strings.EqualFold(section.heading, wanted)) {
				return summaryLine(section.lines[0])
			}
		}
	}
	return summaryLine(sections[len(sections)-1].heading)
}

func summaryLine(line string) string {
	return words.Clip(words.OneLine(strings.TrimLeft(line, "-*> \t")), 100)
}
