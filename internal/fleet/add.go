package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/rules"
	"bed-down/tmux"
)

const (
	sharedTemplate  = "<!-- Every agent of this fleet reads this file at each wake, and none can change it. -->\n"
	contextTemplate = `# %[1]s

## Identity
The agent for %[1]s, in the channel #%[1]s.

## Scope
This host and no other. Not yet known: what it is for, and what must not be touched.

## Host
%[1]s, over SSH. Not yet known: its system, its services and where their files are.

## Routines
None yet.
`
)

// Names checks that hosts can join the fleet, side by side and beside those in it.
type Names struct {
	fleet Fleet
	taken map[string]string // by key
}

// Names starts from the folders that are there now.
func (f Fleet) Names() *Names {
	names := &Names{f, map[string]string{}}
	for _, name := range f.Root.Folders() {
		if a := (agent.Agent{Root: f.Root, Name: name}); a.Exists() || names.taken[a.Key()] == "" {
			names.taken[a.Key()] = name
		}
	}
	return names
}

// Claim returns the agent that a host would be, or the reason why it cannot.
func (n *Names) Claim(host string) (agent.Agent, error) {
	a := agent.Agent{Root: n.fleet.Root, Name: agent.Bare(n.fleet.Root, host)}
	if err := agent.CheckName(a.Name); err != nil {
		return a, err
	}
	if other, taken := n.taken[a.Key()]; taken && other != a.Name {
		return a, fault.Refused("%s collides with %s: both would be found as %s", a.Name, other, a.Key()).
			Advise("give it another name: bed-down fleet add NAME --ssh %s", a.Name)
	}
	n.taken[a.Key()] = a.Name
	return a, rules.CheckFolders(a)
}

// Add makes or adopts an agent for each host, or refuses them all. target is
// where ssh goes if that is not the name. say is told each thing that is done.
func (f Fleet) Add(hosts []string, target string, say func(string)) error {
	// Checked before the lock too, since taking that makes folders.
	if _, err := f.check(hosts, target); err != nil {
		return err
	}
	release, err := rules.Lock(f.Root)
	if err != nil {
		return err
	}
	defer release()
	agents, err := f.check(hosts, target)
	if err != nil {
		return err
	}
	if err := errors.Join(f.found(), trust(string(f.Root), say)); err != nil {
		return err
	}
	for _, a := range agents {
		if err := add(a, target, say); err != nil {
			return fmt.Errorf("adding %s: %w", a.Name, err)
		}
	}
	return nil
}

func (f Fleet) check(hosts []string, target string) (agents []agent.Agent, err error) {
	if err := rules.CheckPath(string(f.Root)); err != nil {
		return nil, err
	}
	if rules.Within(home.Real(os.Getenv("HOME")), string(f.Root)) {
		return nil, fault.Refused("the fleet's root %s holds your home folder, all of which Claude Code would then trust", f.Root).
			Advise("give the fleet a folder of its own in $BED_DOWN_FLEET")
	}
	if _, err := agent.LoadSettings(f.Root); err != nil {
		return nil, err
	}
	names := f.Names()
	for _, host := range hosts {
		a, err := names.Claim(host)
		if err == nil {
			err = rules.CheckTarget(cmp.Or(target, a.Name))
		}
		if err != nil {
			return nil, err
		}
		agents = append(agents, a)
	}
	return agents, nil
}

func (f Fleet) found() error {
	if _, err := os.Lstat(f.Root.Path(agent.SettingsFile)); errors.Is(err, fs.ErrNotExist) {
		if err := new(agent.DefaultSettings()).Save(f.Root); err != nil {
			return err
		}
	}
	return writeIfMissing(f.Root.Path(agent.SharedFile), sharedTemplate)
}

func trust(dir string, say func(string)) error {
	stateFile := claude.StateFile(os.Environ())
	changed, err := claude.Trust(stateFile, dir)
	if changed && err == nil {
		say(fmt.Sprintf("marked %s as a trusted workspace in %s, so that agents wake without a keystroke", dir, stateFile))
	}
	return err
}

func add(a agent.Agent, target string, say func(string)) error {
	verb := "added"
	if _, err := os.Stat(a.Path()); err == nil {
		verb = "adopted"
	}
	// Rules that came with a folder from elsewhere grant nothing here.
	charter, err := rules.Load(a)
	former := charter.SSH
	if _, known := os.Stat(a.Run(memberFile)); err != nil || known != nil {
		charter = rules.Charter{SSH: a.Name}
	} else {
		verb = "updated"
	}
	charter.SSH = cmp.Or(target, charter.SSH)
	for _, dir := range []string{agent.LogsDir, agent.InboxDir, agent.UtilitiesDir, agent.RoutinesDir} {
		if _, err := os.Lstat(a.Path(dir)); err != nil {
			if err := disk.MakeDir(a.Path(dir)); err != nil {
				return err
			}
		}
	}
	err = errors.Join(writeIfMissing(a.Path(agent.ContextFile), fmt.Sprintf(contextTemplate, a.Name)),
		writeIfMissing(channel.Path(a), ""), charter.Save(a), writeIfMissing(a.Run(memberFile), ""))
	if err != nil {
		return err
	}
	if _, err := rules.Sync(a, false); err != nil {
		return err
	}
	say(fmt.Sprintf("%s %s in %s (ssh %s)", verb, a.Channel(), a.Path(), charter.SSH))
	if target == "" && former != charter.SSH && rules.CheckTarget(former) == nil {
		say(fmt.Sprintf("warning: its old rules sent ssh to %s. If that is still its host: bed-down fleet add %s --ssh %s", former, a.Name, tmux.ShellWords(former)))
	}
	if _, err := os.Lstat(a.Path(".git", "HEAD")); err == nil {
		return trust(a.Path(), say) // a repository does not inherit the root's
	}
	return nil
}

// memberFile tells a folder that this fleet made from one that was copied in.
const memberFile = "member"

func writeIfMissing(path, text string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return disk.Write(path, []byte(text))
}
