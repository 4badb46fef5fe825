package seat

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

var ownPatterns = []string{
	"lock", ".writing-*",
	"reliefs/*/lock", "reliefs/*/*.pipe", "reliefs/*/.writing-*", "reliefs/*/" + recordFile,
	"reliefs/*/" + HandoffFile, "reliefs/*/" + ScreenFile, "reliefs/*/" + DraftFile, "reliefs/*/" + TypedFile,
	"reliefs/*/" + AttachedDir + "/handoff-*.md", "reliefs/*/" + AttachedDir + "/typed-*.md",
}

// OwnFiles lists what bed-down wrote in the seat's folder, relative to it.
// The seat's own file comes last, so an interrupted removal can be repeated.
func (s *Seat) OwnFiles() (files, folders []string) {
	_ = fs.WalkDir(os.DirFS(s.Path()), ".", func(name string, entry fs.DirEntry, err error) error {
		matches := func(pattern string) bool {
			matched, _ := filepath.Match(pattern, name)
			return matched
		}
		if err == nil && entry.IsDir() {
			folders = append(folders, name)
		} else if slices.ContainsFunc(ownPatterns, matches) {
			files = append(files, name)
		}
		return nil
	})
	return append(files, "seat.json"), folders
}
