// Package home says where the fleet is and how it stands. It is light enough for cmd/bed-down.
package home

import (
	"os"
	"path/filepath"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/proc"
)

// Variable moves the fleet's root.
const Variable = "BED_DOWN_FLEET"

const supervisorVersion = 1

// Root is the folder of one fleet: an absolute path with no symbolic link in it.
type Root string

// Find returns the user's fleet, which need not exist yet.
func Find() Root {
	path := os.Getenv(Variable)
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		path = filepath.Join(os.Getenv("HOME"), rest) // unit files and tmux.conf expand nothing
	} else if path == "" {
		path = disk.Data("fleet")
	}
	return Root(Real(path))
}

// Real makes a path absolute and resolves the links in as much of it as exists.
func Real(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}

// Path returns a path in the fleet.
func (r Root) Path(parts ...string) string {
	return filepath.Join(string(r), filepath.Join(parts...))
}

// Folders lists the folders in agents/, in order, whether or not they were added.
func (r Root) Folders() []string {
	entries, _ := os.ReadDir(r.Path("agents"))
	var names []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Charter is the file that makes a folder an agent.
func (r Root) Charter(name string) string {
	return r.Path("agents", name, "rules", "agent.json")
}

// Has reports whether an agent has exactly this name.
func (r Root) Has(name string) bool {
	_, err := os.Lstat(r.Charter(name))
	return err == nil
}

// HasAgents reports whether the fleet is in use.
func (r Root) HasAgents() bool {
	for _, name := range r.Folders() {
		if r.Has(name) {
			return true
		}
	}
	return false
}

type supervisor struct {
	Version int           `json:"version"`
	Process proc.Identity `json:"process"`
}

// Supervisor returns the supervisor's process number, and whether it is running.
// It leaves the lock alone, since even a glance at that could turn away one that is starting.
func (r Root) Supervisor() (pid int, running bool) {
	var s supervisor
	if disk.ReadJSON(r.Path("run", "serve.json"), supervisorVersion, &s) != nil || !s.Process.Alive() {
		return 0, false
	}
	return s.Process.PID, true
}

// Supervise makes this process the one supervisor, or returns disk.ErrLocked.
func (r Root) Supervise() (release func(), err error) {
	self, err := proc.Get(os.Getpid())
	if err != nil {
		return nil, err
	}
	if release, err = disk.TryLock(r.Path("run", "serve.lock")); err != nil {
		return nil, err
	}
	if err := disk.WriteJSON(r.Path("run", "serve.json"), supervisor{supervisorVersion, self.Identity}); err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// Program returns the path of bed-down-fleet, which is installed beside the running program.
func Program() (string, error) {
	self, err := os.Executable()
	return filepath.Join(filepath.Dir(Real(self)), "bed-down-fleet"), err
}
