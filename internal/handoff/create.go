package handoff

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
)

// Create writes the template at path. It replaces only an unfilled template
// or a doc of which a relief has stored a copy.
func Create(path string, live *session.Session, holder *seat.Seat, flagship bool) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) && !Replaceable(path) {
		return fault.Refused("not writing a template: %s holds work that no relief has stored", Shown(path, live.Dir)).
			Advise("edit it, or move it away first")
	}
	var orders string
	if flagship {
		orders = originalOrders(live, holder)
	}
	if err := MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := disk.Write(path, []byte(Template(live, flagship, orders))); err != nil {
		return err
	}
	return Reserve(path, live, holder)
}

// Reserve makes path the seat's own and gets its folder ready.
func Reserve(path string, live *session.Session, holder *seat.Seat) error {
	if err := MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := holder.Take(live); err != nil {
		return err
	}
	if owner, owned := seat.HandoffOwner(path); owned && owner.ID != holder.ID && predates(path, live) {
		return nil // until it is rewritten, the doc there must still be known as the other seat's
	}
	return holder.UseHandoff(path)
}

// MakeFolder creates a folder for handoffs that git ignores by itself. A
// folder that is the user's own, such as docs, is left as it is.
func MakeFolder(dir string) error {
	_, err := os.Stat(dir)
	if ours := err != nil || filepath.Base(dir) == Folder; !ours {
		return nil
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignore); err == nil {
		return nil
	}
	return disk.Write(ignore, []byte("*\n"))
}

// Replaceable reports whether nothing would be lost with the file at path.
func Replaceable(path string) bool {
	doc, err := Load(path)
	if err != nil {
		return !doc.Saved.IsZero() && len(doc.Raw) == 0
	}
	owner, _ := seat.HandoffOwner(path)
	chain, _ := owner.Records()
	return doc.Unfilled() || slices.ContainsFunc(chain, func(r seat.Record) bool { return doc.SameAs(r.Path(seat.HandoffFile)) })
}

// originalOrders prefers those handed down, since a successor's own first prompt is bed-down's.
func originalOrders(live *session.Session, holder *seat.Seat) string {
	records, _ := holder.Records()
	reliefs := records.Effective(live.ID).Standing()
	transcripts := []string{live.Transcript}
	for _, relief := range slices.Backward(reliefs) {
		if relief.Task != reliefs.Task() {
			break
		}
		if doc, err := Load(relief.Path(seat.HandoffFile)); err == nil && OrdersIn(&doc) != "" {
			return OrdersIn(&doc)
		}
		transcripts = append(transcripts, relief.Predecessor.Transcript)
	}
	for _, path := range slices.Backward(transcripts) {
		if orders, _ := transcript.Orders(path); orders != "" {
			return orders
		}
	}
	return ""
}
