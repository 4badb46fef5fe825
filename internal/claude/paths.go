package claude

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
)

const transcriptSuffix = ".jsonl"

// Stored is a transcript on disk.
type Stored struct {
	Path      string
	SessionID string
	Size      int64
	Modified  time.Time
}

// Transcript returns the path of a session's transcript, which does not exist
// before the first prompt. Entering a worktree moves the file and long folder
// names are hashed, so every project is tried and the newest file wins.
func (c Config) Transcript(dir, sessionID string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	path := filepath.Join(string(c), "projects", projectName(dir), sessionID+transcriptSuffix)
	var newest time.Time
	for _, project := range c.projects() {
		candidate := filepath.Join(project, sessionID+transcriptSuffix)
		if info, err := os.Stat(candidate); err == nil && info.ModTime().After(newest) {
			path, newest = candidate, info.ModTime()
		}
	}
	return path
}

// Transcripts lists the transcripts of all sessions, newest first.
func (c Config) Transcripts() []Stored {
	var all []Stored
	for _, project := range c.projects() {
		files, _ := os.ReadDir(project)
		for _, file := range files {
			id, isTranscript := strings.CutSuffix(file.Name(), transcriptSuffix)
			if !isTranscript || strings.HasPrefix(id, subagentPrefix) {
				continue
			}
			if info, err := file.Info(); err == nil && info.Mode().IsRegular() {
				all = append(all, Stored{filepath.Join(project, file.Name()), id, info.Size(), info.ModTime()})
			}
		}
	}
	slices.SortFunc(all, func(a, b Stored) int { return b.Modified.Compare(a.Modified) })
	return all
}

// SessionIDOf returns the id in a transcript's file name.
func SessionIDOf(transcript string) string {
	return strings.TrimSuffix(filepath.Base(transcript), transcriptSuffix)
}

func (c Config) projects() []string {
	root := filepath.Join(string(c), "projects")
	entries, _ := os.ReadDir(root)
	var projects []string
	for _, entry := range entries {
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 {
			projects = append(projects, filepath.Join(root, entry.Name()))
		}
	}
	return projects
}

func projectName(dir string) string {
	var name strings.Builder
	for _, unit := range utf16.Encode([]rune(dir)) {
		if !isAlphanumeric(rune(unit)) {
			unit = '-'
		}
		name.WriteRune(rune(unit))
	}
	const longest = 200 // beyond this the client adds a hash, and the search above finds the file
	return name.String()[:min(name.Len(), longest)]
}
