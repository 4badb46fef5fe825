// Package viewer shows a file as it changes and, if it is a handoff, how its guards stand.
package viewer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/status"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const largestFile = 2 << 20

// Source is what the viewer shows.
type Source struct {
	Server tmux.Server
	Path   string // absolute
	// Pane is set if the viewer follows the handoff of the seat there, wherever that goes.
	Pane string
}

// standing is how a handoff fares with its session's guards.
type standing struct {
	pane, path, name string
	checks           guard.Checks
}

// HandoffIn returns the handoff of the seat in a pane, written or not.
func HandoffIn(server tmux.Server, pane string) (Source, error) {
	if pane == "" {
		return Source{}, fault.Usage("no file is named, and $TMUX_PANE is not set").Advise("name one: bed-down view FILE")
	}
	judged, err := judge(server, pane)
	if errors.Is(err, session.ErrNone) {
		err = fault.Failed("%w", err).Advise("name a file: bed-down view FILE")
	}
	return Source{server, judged.path, pane}, err
}

func judge(server tmux.Server, id string) (standing, error) {
	pane, err := server.Pane(id, config.Names(config.Relieving)...)
	if err != nil {
		return standing{}, err
	}
	live, err := session.InPane(pane)
	if err != nil {
		return standing{}, err
	}
	holder, err := seat.Of(&live)
	if err != nil {
		return standing{}, err
	}
	review, err := handoff.Judge("", &live, &holder, pane.Values)
	return standing{id, review.Doc.Path, live.Name, review.Checks}, err
}

// standing judges the file if it is a live session's handoff. last is the pane that had it before, if any.
func (s Source) standing(last string) standing {
	if s.Pane != "" {
		last = s.Pane
	} else if last == "" {
		last = s.owner()
	}
	judged, err := judge(s.Server, last)
	if err != nil || s.Pane == "" && !sameFile(judged.path, s.Path) {
		return standing{}
	}
	return judged
}

// owner returns the pane whose seat has the file as its handoff, or nothing.
func (s Source) owner() string {
	panes, _ := s.Server.Panes(config.Handoff.Name) // any file can be read without tmux
	for _, found := range session.NewSurveyor(status.SocketOf(s.Server)).Survey(panes) {
		if found.Err != nil {
			continue
		}
		if holder, err := seat.Of(&found.Session); err == nil && sameFile(handoff.Path(&found.Session, &holder, found.Pane.Values), s.Path) {
			return found.Pane.ID
		}
	}
	return ""
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return a == b || os.SameFile(first, second)
}

// read returns a file's text and when it was saved. Its error is a sentence for the person.
func read(path string) (text string, saved time.Time, err error) {
	data, info, err := disk.Read(path, largestFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", saved, fmt.Errorf("%s %w", path, handoff.ErrMissing)
	case errors.Is(err, disk.ErrTooLarge):
		return "", info.ModTime(), fmt.Errorf("%s is too large to show: it has %s bytes, and the limit is 2 MiB", path, words.Grouped(info.Size()))
	case err != nil:
		return "", saved, err
	}
	text, isText := words.Decode(data)
	if !isText {
		return "", info.ModTime(), fmt.Errorf("%s is binary, not text", path)
	}
	return words.Inert(text), info.ModTime(), nil
}

// Print writes the file as harmless UTF-8.
func Print(source Source, out io.Writer) error {
	text, _, err := read(source.Path)
	if err == nil && text != "" {
		_, err = fmt.Fprintln(out, strings.TrimSuffix(text, "\n"))
	}
	return err
}
