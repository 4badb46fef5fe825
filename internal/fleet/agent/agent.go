// Package agent names the fleet's members and lays out their folders.
package agent

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/home"
	"bed-down/internal/words"
)

// What the agent may write.
const (
	ContextFile  = "context.md"
	HandoffFile  = "handoff.md"
	RoutinesDir  = "routines"
	UtilitiesDir = "utilities"
)

// What it may only read.
const (
	RulesDir = "rules"
	LogsDir  = "logs"
	InboxDir = "inbox"
)

// SharedFile is in the root, and is loaded by every agent.
const SharedFile = "SHARED.md"

const longestName = 200

// Agent is one member of a fleet.
type Agent struct {
	Root home.Root
	Name string
}

// Path returns a path in the agent's folder.
func (a Agent) Path(parts ...string) string {
	return a.Root.Path("agents", a.Name, filepath.Join(parts...))
}

// Run returns a path in the supervisor's folder for the agent, which the agent cannot see.
func (a Agent) Run(parts ...string) string {
	return a.Root.Path("run", "agents", a.Name, filepath.Join(parts...))
}

// Channel is the name of its channel.
func (a Agent) Channel() string { return "#" + a.Name }

// Session is the name of its tmux session.
func (a Agent) Session() string { return strings.ReplaceAll(a.Name, ".", "-") }

// Exists reports whether the agent is still in the fleet.
func (a Agent) Exists() bool { return a.Root.Has(a.Name) }

// Key is the same for all spellings of a name. Case does not count, as in DNS and on macOS.
func (a Agent) Key() string { return strings.ToLower(a.Session()) }

// ReadText reads a file that the agent can write, as text. With disk.ErrTooLarge it returns the start.
func (a Agent) ReadText(name string, limit int64) (string, error) {
	data, _, err := disk.ReadBeneath(a.Path(), name, limit)
	text, isText := words.Decode(data)
	if !isText {
		return "", &fs.PathError{Op: "read", Path: a.Path(name), Err: errors.New("not text")}
	}
	return text, err
}

// At returns the agent whose folder is dir.
func At(dir string) (Agent, error) {
	a := Agent{home.Root(filepath.Dir(filepath.Dir(dir))), filepath.Base(dir)}
	if a.Path() != dir || !a.Exists() {
		return a, fmt.Errorf("%s is not the folder of an agent", dir)
	}
	return a, nil
}

// All lists the fleet's agents by name.
func All(root home.Root) []Agent {
	var agents []Agent
	for _, name := range root.Folders() {
		if CheckName(name) == nil && root.Has(name) {
			agents = append(agents, Agent{root, name})
		}
	}
	return agents
}

// Bare strips what a channel or a folder adds to a name.
func Bare(root home.Root, spelling string) string {
	name := strings.TrimPrefix(strings.TrimSuffix(spelling, "/"), "#")
	if strings.Contains(name, "/") && filepath.Dir(home.Real(name)) == root.Path("agents") {
		return filepath.Base(home.Real(name))
	}
	return strings.TrimPrefix(name, "agents/")
}

// Find returns the agent that a host, channel, tmux session or folder belongs to.
func Find(root home.Root, spelling string) (Agent, error) {
	wanted := Agent{root, Bare(root, spelling)}
	folders := root.Folders()
	at := slices.Index(folders, wanted.Name)
	if at < 0 {
		at = slices.IndexFunc(folders, func(name string) bool { return Agent{root, name}.Key() == wanted.Key() })
	}
	switch {
	case at < 0:
		return Agent{}, fault.Failed("no agent is named %q in %s", spelling, root).Advise("see them all: bed-down fleet list")
	case !root.Has(folders[at]):
		return Agent{}, fault.Failed("the folder agents/%s has not been added", folders[at]).Advise("adopt it: bed-down fleet add %s", folders[at])
	}
	return Agent{root, folders[at]}, CheckName(folders[at])
}

// CheckName refuses what cannot be a folder, a tmux session and an argument of ssh at once.
func CheckName(name string) error {
	foreign := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '.' && r != '-' && r != '_'
	}
	var reason string
	switch {
	case name == "":
		reason = "it is empty"
	case strings.Contains(name, "/"), strings.Contains(name, ".."):
		reason = "it could climb out of the fleet's folder"
	case name[0] == '-', name[0] == '.':
		reason = fmt.Sprintf("it starts with %q", name[:1])
	case strings.ContainsFunc(name, foreign):
		reason = "it may hold only ASCII letters, digits, dots, dashes and underscores"
	case len(name) > longestName:
		reason = fmt.Sprintf("it is longer than %d characters", longestName)
	default:
		return nil
	}
	return fault.Refused("%q cannot name an agent: %s", name, reason).
		Advise("pick a plain name, and say how the host is reached: bed-down fleet add NAME --ssh TARGET")
}
