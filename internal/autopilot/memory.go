package autopilot

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/gauge"
)

// Who has been told of a step; a subagent's id stands for its parent being told of it.
const (
	theModel  = "model"
	thePerson = "person"
)

// Things that happen at most once in a session.
const (
	compactionDue = "compaction-due"
	halted        = "halted"
)

const (
	turnFile   = "turn"
	notesDir   = "notes"
	stepPrefix = "step-"
	keptFor    = 30 * 24 * time.Hour
)

// memory is a folder that holds what has been said about one session. Creating
// a file is the claim to say something, so hooks that run at once say it once.
// It is a cache: if it is lost, something is said twice.
type memory string

func memoryOf(key string) memory {
	return memory(disk.Cache("told", key))
}

func (m memory) path(name ...string) string {
	return filepath.Join(string(m), filepath.Join(name...))
}

func (m memory) has(name string) bool {
	return disk.StampOf(m.path(name)) != disk.Stamp{}
}

// first reports whether this is the first claim on name. With nowhere to remember, none is.
func (m memory) first(name string) bool {
	_ = os.MkdirAll(string(m), 0o700)
	claim, err := os.OpenFile(m.path(name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	return err == nil && claim.Close() == nil
}

// A step belongs to its limits: under a new budget it can be crossed again.
func stepName(whom string, limits gauge.Limits, level gauge.Level) string {
	return fmt.Sprintf("%s%s-%s-%d-%d", stepPrefix, whom, limits.Scale, limits.Budget, level)
}

// knows reports whether there is nothing new to tell of this level.
func (m memory) knows(whom string, limits gauge.Limits, level gauge.Level) bool {
	return level == gauge.OK || m.has(stepName(whom, limits, level))
}

// crossed claims the telling of a level, and of any below it.
func (m memory) crossed(whom string, limits gauge.Limits, level gauge.Level) bool {
	if level == gauge.Now {
		m.first(stepName(whom, limits, gauge.Soon))
	}
	return level > gauge.OK && m.first(stepName(whom, limits, level))
}

// forgetSteps lets a compacted session cross its steps again.
func (m memory) forgetSteps() {
	entries, _ := os.ReadDir(string(m))
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, stepPrefix+theModel) || strings.HasPrefix(name, stepPrefix+thePerson) {
			_ = os.Remove(m.path(name))
		}
	}
}

// turnSettings is what the options came to when they were last read.
type turnSettings struct {
	Silent bool
	Limits gauge.Limits
}

const turnFormat = "1 %t %d %d %d %s"

func (m memory) turn() (turn turnSettings, known bool) {
	data, _, _ := disk.Read(m.path(turnFile), 256)
	limits := &turn.Limits
	_, err := fmt.Sscanf(string(data), turnFormat, &turn.Silent, &limits.Budget, &limits.Soon, &limits.Now, &limits.Scale)
	return turn, turn.Silent || err == nil && limits.Budget > 0
}

func (m memory) keepTurn(turn turnSettings) {
	if before, known := m.turn(); !known || before != turn {
		limits := turn.Limits
		_ = disk.WriteCache(m.path(turnFile), fmt.Appendf(nil, turnFormat, turn.Silent, limits.Budget, limits.Soon, limits.Now, limits.Scale))
	}
}

// leaveNote keeps text for the session's next hook. A later note on the same subject replaces it.
func (m memory) leaveNote(subject, text string) {
	_ = disk.WriteCache(m.path(notesDir, subject), []byte(text))
}

func (m memory) hasNotes() bool {
	return m.has(notesDir)
}

func (m memory) takeNotes() string {
	entries, _ := os.ReadDir(m.path(notesDir))
	var notes []string
	for _, entry := range entries {
		path := m.path(notesDir, entry.Name())
		if text, err := os.ReadFile(path); err == nil && entry.Name()[0] != '.' && os.Remove(path) == nil {
			notes = append(notes, string(text))
		}
	}
	_ = os.Remove(m.path(notesDir))
	return strings.Join(notes, "\n")
}

func forgetOldSessions() {
	entries, _ := os.ReadDir(string(memoryOf("")))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(string(memoryOf(entry.Name())))
		}
	}
}
