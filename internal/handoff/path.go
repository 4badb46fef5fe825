// Package handoff finds, writes and judges the doc that one session leaves for the next.
package handoff

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/seat"
	"bed-down/internal/session"
)

// Folder holds handoffs inside a project, where the agent may write without being asked.
const Folder = ".bed-down"

const longestName = 120 // bytes, leaving room in a file name for what is added

// Path returns where a seat's handoff goes: by the option's pattern, else
// where it went last, else into the project under the session's name.
func Path(live *session.Session, holder *seat.Seat, options config.Values) string {
	if pattern := options.Text(config.Handoff); pattern != "" {
		return apartFromOthers(pattern, live, holder)
	}
	if owner, owned := seat.HandoffOwner(holder.Handoff); holder.Handoff != "" && (!owned || owner.ID == holder.ID) {
		return holder.Handoff
	}
	return apartFromOthers(filepath.Join(Folder, "{name}.md"), live, holder)
}

// apartFromOthers adds the seat's id to the path if the plain one is in use by
// another live seat, or holds what an earlier seat left and nobody has read.
func apartFromOthers(pattern string, live *session.Session, holder *seat.Seat) string {
	path := expand(pattern, SafeName(live.Name), live.Dir)
	extension := filepath.Ext(path)
	apart := strings.TrimSuffix(path, extension) + "-" + disk.Key(holder.ID)[:6] + extension
	owner, owned := seat.HandoffOwner(path)
	if holder.Handoff == apart || owned && owner.ID != holder.ID && (owner.Live() || predates(path, live) && !Replaceable(path)) {
		return apart
	}
	return path
}

func predates(path string, live *session.Session) bool {
	info, err := os.Stat(path)
	return err == nil && info.ModTime().Before(live.Began())
}

func expand(pattern, name, dir string) string {
	path := strings.ReplaceAll(pattern, "{name}", name)
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// SafeName makes a session's name into one visible file name, keeping letters of any script.
func SafeName(name string) string {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("._-", r)
	}
	safe := strings.Join(strings.FieldsFunc(name, foreign), "-")
	safe = strings.Trim(strings.ToValidUTF8(safe[:min(len(safe), longestName)], ""), ".-")
	if safe == "" {
		return "session"
	}
	return safe
}

// Shown returns path as a person in dir would write it.
func Shown(path, dir string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
