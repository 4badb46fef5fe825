package history

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/words"
)

// For this long, a relief that did not finish may be all that leads back to its session.
const recoveryPeriod = 7 * 24 * time.Hour

// Cleaning says how to clear away ended seats.
type Cleaning struct {
	Archive bool
	DryRun  bool
}

// Run clears away every ended seat, and writes a line for each thing it does or leaves.
func (c Cleaning) Run(out io.Writer) error {
	seats, problems := seat.All()
	cleared := 0
	for _, ended := range seats {
		records, err := ended.Records()
		if problems = errors.Join(problems, err); err != nil || ended.Live() {
			continue
		}
		label := fmt.Sprintf("%q (seat %s)", words.OneLine(ended.Name), ended.ID)
		last, relieved := records.Last()
		if relieved && last.Stage != seat.Done && last.Stage != seat.Failed && time.Since(last.At) < recoveryPeriod {
			fmt.Fprintf(out, "kept %s: its last relief did not finish, and undo can still bring it back\n", label)
			continue
		}
		if err := c.clear(&ended, records, out); err != nil {
			problems = errors.Join(problems, err)
			continue
		}
		cleared++
		fmt.Fprintf(out, "%s %s, with %s\n", c.verb(), label, words.Count(len(records), "record"))
	}
	switch {
	case cleared == 0:
		fmt.Fprintln(out, "nothing to clean")
	case c.Archive:
		fmt.Fprintln(out, "the archive is in", disk.State("archive"))
	}
	if !c.DryRun {
		seat.DropDeadLinks()
	}
	return problems
}

func (c Cleaning) verb() string {
	switch {
	case c.DryRun && c.Archive:
		return "would archive"
	case c.DryRun:
		return "would remove"
	case c.Archive:
		return "archived"
	default:
		return "removed"
	}
}

func (c Cleaning) clear(ended *seat.Seat, records seat.Chain, out io.Writer) error {
	archive := disk.State("archive", time.Now().Format("2006-01-02-150405")+"-"+ended.ID)
	for i, path := range ownDocs(ended, records) {
		if !c.Archive && !handoff.Replaceable(path) {
			fmt.Fprintf(out, "kept %s: no session has read it\n", words.OneLine(path))
			continue
		}
		if err := c.dispose(path, filepath.Join(archive, fmt.Sprintf("handoff-%d-%s", i+1, filepath.Base(path)))); err != nil {
			return err
		}
		fmt.Fprintln(out, c.verb(), words.OneLine(path))
	}
	files, folders := ended.OwnFiles()
	for _, name := range files {
		if err := c.dispose(ended.Path(name), filepath.Join(archive, name)); err != nil {
			return err
		}
	}
	for _, name := range slices.Backward(folders) {
		if !c.DryRun {
			_ = os.Remove(ended.Path(name)) // stays if it holds a file of the user's
		}
	}
	return nil
}

// ownDocs lists the seat's handoffs in bed-down's own folder. A doc anywhere else is the user's.
func ownDocs(ended *seat.Seat, records seat.Chain) []string {
	paths := []string{ended.Handoff}
	for _, record := range records {
		paths = append(paths, record.Handoff)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		owner, _ := seat.HandoffOwner(path)
		info, err := os.Lstat(path)
		return err != nil || !info.Mode().IsRegular() || owner.ID != ended.ID || filepath.Base(filepath.Dir(path)) != handoff.Folder
	})
}

func (c Cleaning) dispose(path, archived string) error {
	if c.DryRun {
		return nil
	}
	if info, err := os.Lstat(path); c.Archive && err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		data, _, err := disk.Read(path, largestSaved)
		if err == nil {
			err = disk.Write(archived, data)
		}
		if err != nil {
			return err
		}
	}
	return os.Remove(path)
}
