// Package rules confines an agent: it writes the files in rules/ and works out
// how a client starts under them. It takes nothing but prompt text from a file that the agent can write.
package rules

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
	"bed-down/internal/handoff"
	"bed-down/tmux"
)

// The MCP server and its tools, as the agent sees them.
const (
	Server      = "host"
	RunTool     = "run"
	BedDownTool = "bed_down"
)

const (
	charterVersion = 1
	settingsFile   = "settings.json"
	serversFile    = "mcp.json"
)

// Charter is what sets one agent apart. Its other rules follow from it.
type Charter struct {
	Version int `json:"version"`
	// SSH is the destination that ssh is given.
	SSH    string   `json:"ssh"`
	Grants []string `json:"grants,omitempty"`
	// Hidden and Secrets are the private folders and variables that its clients have been started with.
	Hidden  []string `json:"hidden,omitempty"`
	Secrets []string `json:"secrets,omitempty"`
	// KeyHelper is the user's own, as of the last start.
	KeyHelper string `json:"key_helper,omitempty"`
}

// Load reads an agent's charter.
func Load(a agent.Agent) (charter Charter, err error) {
	if err = disk.ReadJSON(a.Root.Charter(a.Name), charterVersion, &charter); err == nil {
		err = CheckTarget(charter.SSH)
	}
	return charter, err
}

// Save stores an agent's charter.
func (c *Charter) Save(a agent.Agent) error {
	c.Version = charterVersion
	return disk.WriteJSON(a.Root.Charter(a.Name), c)
}

// Lock is held by whoever changes charters, grants or the list of agents.
func Lock(root home.Root) (release func(), err error) {
	return disk.Lock(root.Path("run", "rules.lock"))
}

// CheckTarget refuses what ssh would not take as a destination.
func CheckTarget(target string) error {
	if target == "" || target[0] == '-' || strings.ContainsFunc(target, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return fault.Refused("%q is not an ssh destination", target).Advise("give an alias, user@host or ssh://user@host:port")
	}
	return nil
}

// CheckPath refuses a path that the client's rules would read as a pattern, and so apply to something else.
func CheckPath(path string) error {
	if !filepath.IsAbs(path) || strings.ContainsAny(path, "*?[]{}\\$") || strings.ContainsFunc(path, unicode.IsControl) {
		return fault.Refused("%q cannot go into a sandbox rule: it must be absolute, with none of * ? [ ] { } \\ $", path)
	}
	return nil
}

// Sync brings an agent's rules up to date, and returns the names of the files that were not.
func Sync(a agent.Agent, dryRun bool) (stale []string, err error) {
	confinement, err := confine(a)
	if err != nil {
		return nil, err
	}
	for name, wanted := range map[string][]byte{settingsFile: confinement.Settings(), serversFile: confinement.Servers()} {
		if present, _, _ := disk.ReadBeneath(a.Path(agent.RulesDir), name, 1<<20); bytes.Equal(present, wanted) {
			continue
		}
		if stale = append(stale, name); dryRun {
			continue
		}
		if err := disk.Write(a.Run(outdatedFile), nil); err != nil {
			return nil, err
		}
		if err := disk.Write(a.Path(agent.RulesDir, name), wanted); err != nil {
			return nil, err
		}
	}
	slices.Sort(stale)
	return stale, nil
}

const outdatedFile = "outdated"

// Outdated reports whether the rules have changed since the resident client read them.
func Outdated(a agent.Agent) bool {
	_, err := os.Stat(a.Run(outdatedFile))
	return err == nil
}

// CheckFolders refuses a folder in which what bed-down writes would land elsewhere.
func CheckFolders(a agent.Agent) error {
	for _, name := range []string{".", agent.RulesDir, agent.LogsDir, agent.InboxDir} {
		if info, err := os.Lstat(a.Path(name)); err == nil && !info.IsDir() {
			return fault.Refused("%s is a link or a file, where a folder is needed", a.Path(name)).Advise("move it away")
		}
	}
	return nil
}

func confine(a agent.Agent) (*claude.Confinement, error) {
	charter, err := Load(a)
	if err != nil {
		return nil, err
	}
	settings, err := agent.LoadSettings(a.Root)
	if err != nil {
		return nil, err
	}
	program, err := home.Program()
	if err != nil {
		return nil, err
	}
	readable := slices.Concat([]string{a.Root.Path(agent.SharedFile)}, settings.Grants, charter.Grants)
	for _, path := range readable {
		if err := CheckPath(path); err != nil {
			return nil, fmt.Errorf("the rules of %s: %w", a.Name, err)
		}
	}
	return &claude.Confinement{
		Dir: a.Path(),
		// The last is where "bed-down handoff" would write if a person ran it on this pane.
		Protected: []string{a.Path(agent.RulesDir), a.Path(agent.LogsDir), a.Path(agent.InboxDir), a.Path(handoff.Folder)},
		Hidden:    append([]string{string(a.Root), "/tmp", "/run/user"}, charter.Hidden...),
		Readable:  readable, Secrets: charter.Secrets, KeyHelper: charter.KeyHelper,
		Server: Server, ServerCommand: []string{program, "mcp", a.Path()}, Tools: []string{RunTool, BedDownTool},
		OnPrompt: tmux.ShellWords(program, "receipt", a.Path()),
	}, CheckFolders(a)
}
