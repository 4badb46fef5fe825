package session

import (
	"encoding/json"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/transcript"
)

const nameIndexVersion = 1

// nameIndex remembers the names in transcripts, so that each is opened once and not on every search.
type nameIndex struct {
	Version int                    `json:"version"`
	Names   map[string]indexedName `json:"names"`
}

type indexedName struct {
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
	Name     string `json:"name,omitempty"`
}

// findEnded returns the newest transcript with this name, or else all other names, newest first.
func findEnded(name string, configs []claude.Config, live []Session) (path string, others []string) {
	var stored []claude.Stored
	for _, config := range configs {
		stored = append(stored, config.Transcripts()...)
	}
	slices.SortStableFunc(stored, func(a, b claude.Stored) int { return b.Modified.Compare(a.Modified) })

	indexPath := disk.Cache("names.json")
	var known nameIndex
	_ = disk.ReadJSON(indexPath, nameIndexVersion, &known) // without it, every file is opened
	current := nameIndex{nameIndexVersion, make(map[string]indexedName, len(stored))}
	listed, learned := map[string]bool{"": true}, false
	for _, file := range stored {
		entry := known.Names[file.Path]
		if path == "" && (entry.Size != file.Size || entry.Modified != file.Modified.UnixNano()) {
			found, err := transcript.Name(file.Path)
			if err != nil {
				continue
			}
			entry, learned = indexedName{file.Size, file.Modified.UnixNano(), found}, true
		}
		current.Names[file.Path] = entry
		switch {
		case path != "", slices.ContainsFunc(live, func(s Session) bool { return s.ID == file.SessionID }):
		case entry.Name == name:
			path = file.Path
		case !listed[entry.Name]:
			others, listed[entry.Name] = append(others, entry.Name), true
		}
	}
	if learned {
		if data, err := json.Marshal(current); err == nil {
			_ = disk.WriteCache(indexPath, data)
		}
	}
	return path, others
}
