// Package claude holds what is known of the Claude Code client: its registry,
// paths, flags, screen and hooks. None of it is a documented format.
package claude

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/proc"
)

// ConfigDirVariable moves the client's folder away from ~/.claude.
const ConfigDirVariable = "CLAUDE_CONFIG_DIR"

// Statuses in the registry.
const (
	StatusIdle    = "idle"
	StatusBusy    = "busy"  // also when only a background subagent runs
	StatusShell   = "shell" // idle, with a background command
	StatusWaiting = "waiting"
)

// ErrUnknownFormat reports a registry entry that cannot be read.
var ErrUnknownFormat = errors.New("not in a form that bed-down knows")

// Config is one of the client's folders, such as ~/.claude.
type Config string

// ConfigOf returns the folder that a client with this environment uses.
func ConfigOf(environment proc.Environment) Config {
	dir := environment.Get(ConfigDirVariable)
	switch {
	case dir == "":
		dir = filepath.Join(environment.Get("HOME"), ".claude")
	case !filepath.IsAbs(dir):
		dir = filepath.Join(environment.Get("PWD"), dir)
	}
	return Config(dir)
}

// Entry is the registry's description of one client process.
type Entry struct {
	PID         int    `json:"pid"`
	ProcStart   string `json:"procStart,omitempty"`
	SessionID   string `json:"sessionId"`
	Name        string `json:"name,omitempty"`
	Dir         string `json:"cwd,omitempty"`
	StartedAt   int64  `json:"startedAt,omitempty"` // milliseconds
	Version     string `json:"version,omitempty"`
	Kind        string `json:"kind,omitempty"`
	Entrypoint  string `json:"entrypoint,omitempty"`
	Status      string `json:"status,omitempty"`
	StatusSince int64  `json:"statusUpdatedAt,omitempty"` // milliseconds
	Socket      string `json:"messagingSocketPath,omitempty"`
	JobID       string `json:"jobId,omitempty"`
	ParkedJobID string `json:"parkedJobId,omitempty"`
	Spare       bool   `json:"spare,omitempty"`
}

// Interactive reports whether a person sits at this client, unlike claude -p or a background job.
func (e Entry) Interactive() bool {
	return (e.Kind == "" || e.Kind == "interactive") && !strings.HasPrefix(e.Entrypoint, "sdk")
}

// Describes reports whether the entry is this process's, and not one left by
// a killed client whose number was used again.
func (e Entry) Describes(process proc.Identity) bool {
	return e.PID == process.PID && (!proc.StartIsKernelTicks || e.ProcStart == "" || e.ProcStart == process.Start)
}

// EntryPath is where the client with this process number describes itself.
func (c Config) EntryPath(pid int) string {
	return string(c) + "/sessions/" + strconv.Itoa(pid) + ".json"
}

// Entry reads one process's entry. It is fs.ErrNotExist if there is none.
func (c Config) Entry(pid int) (Entry, error) {
	path := c.EntryPath(pid)
	for attempt := 1; ; attempt++ {
		data, _, err := disk.Read(path, 1<<20)
		if err != nil {
			return Entry{}, err
		}
		var entry Entry
		if err = json.Unmarshal(data, &entry); err == nil && !IsSessionID(entry.SessionID) {
			err = errors.New("it has no session id")
		}
		if err == nil {
			return entry, nil
		}
		// The client rewrites the file in place, so a read can be torn.
		if _, torn := errors.AsType[*json.SyntaxError](err); !torn || attempt == 4 {
			return Entry{}, fmt.Errorf("%s is %w: %w", path, ErrUnknownFormat, err)
		}
		time.Sleep(3 * time.Millisecond)
	}
}

// LiveEntries lists the entries whose processes still run.
func (c Config) LiveEntries() []Entry {
	files, _ := os.ReadDir(filepath.Join(string(c), "sessions"))
	var live []Entry
	for _, file := range files {
		number, isJSON := strings.CutSuffix(file.Name(), ".json")
		pid, err := strconv.Atoi(number)
		if !isJSON || err != nil {
			continue
		}
		process, err := proc.Get(pid)
		if err != nil {
			continue
		}
		if entry, err := c.Entry(pid); err == nil && entry.Describes(process.Identity) && !entry.Spare {
			live = append(live, entry)
		}
	}
	return live
}

// Job returns the entry of the worker that a conversation was moved to.
func (c Config) Job(id string) (Entry, error) {
	for _, entry := range c.LiveEntries() {
		if entry.JobID == id {
			return entry, nil
		}
	}
	return Entry{}, fmt.Errorf("background job %s: %w", id, fs.ErrNotExist)
}

// IsSessionID reports whether id is safe to use as a file name and an argument.
func IsSessionID(id string) bool {
	return id != "" && len(id) <= 128 && id[0] != '-' && !strings.ContainsFunc(id, func(r rune) bool {
		return !isAlphanumeric(r) && r != '-' && r != '_'
	})
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}
