package fleet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/fleet/sshconfig"
)

// Grant lets one agent read a path, or with no name every agent, present and to come.
// revoke takes that back. It returns the path as the rules have it.
func (f Fleet) Grant(name, path string, revoke bool) (string, error) {
	path = home.Real(path)
	agents := agent.All(f.Root)
	if name != "" {
		a, err := agent.Find(f.Root, name)
		if err != nil {
			return path, err
		}
		agents = []agent.Agent{a}
	}
	if !revoke {
		if err := f.checkGrant(path); err != nil {
			return path, err
		}
	}
	release, err := rules.Lock(f.Root)
	if err != nil {
		return path, err
	}
	defer release()
	if err := f.storeGrant(agents, name == "", path, revoke); err != nil {
		return path, err
	}
	for _, a := range agents {
		_, syncErr := rules.Sync(a, false)
		err = errors.Join(err, syncErr)
	}
	return path, err
}

func (f Fleet) storeGrant(agents []agent.Agent, forAll bool, path string, revoke bool) error {
	settings, err := agent.LoadSettings(f.Root)
	if err != nil {
		return err
	}
	found := slices.Contains(settings.Grants, path)
	if revoke && found && !forAll {
		return fault.Refused("%s is granted to all agents, and cannot be revoked for one", path).Advise("revoke it with --all, then grant it to those that need it")
	}
	edited := func(grants []string) []string {
		if grants = slices.DeleteFunc(grants, func(granted string) bool { return granted == path }); !revoke {
			grants = append(grants, path)
		}
		return grants
	}
	if forAll && found == revoke {
		settings.Grants = edited(settings.Grants)
		err = settings.Save(f.Root)
	}
	for _, a := range agents {
		charter, loadErr := rules.Load(a)
		has := slices.Contains(charter.Grants, path)
		if err, found = errors.Join(err, loadErr), found || has; loadErr == nil && has == revoke && (revoke || !forAll) {
			charter.Grants = edited(charter.Grants)
			err = errors.Join(err, charter.Save(a))
		}
	}
	if err == nil && revoke && !found {
		return fault.Failed("%s was not granted", path)
	}
	return err
}

// checkGrant refuses what would undo the sandbox as a whole.
func (f Fleet) checkGrant(path string) error {
	if _, err := os.Stat(path); err != nil {
		return fault.Failed("not granting %s: %w", path, errors.Unwrap(err))
	}
	for _, private := range []string{filepath.Dir(sshconfig.Path()), string(claude.ConfigOf(os.Environ())), claude.StateFile(os.Environ())} {
		if private = home.Real(private); rules.Within(private, path) || rules.Within(path, private) {
			return fault.Refused("not granting %s: it would open %s, where keys are kept", path, private).Advise("grant a narrower path, or a copy")
		}
	}
	switch agents := f.Root.Path("agents"); {
	case rules.Within(agents, path):
		return fault.Refused("not granting %s: it holds the whole fleet", path).Advise("grant a narrower path")
	case rules.Within(path, agents) && filepath.Dir(path) != agents:
		return fault.Refused("not granting %s: its agent could swap it for a link to anything", path).Advise("grant that agent's whole folder, or a copy")
	}
	return rules.CheckPath(path)
}

// Sync brings every agent's rules up to date. One that fails stops no other. changed is told of each that was not.
func (f Fleet) Sync(dryRun bool, changed func(name string, files []string)) (err error) {
	agents := agent.All(f.Root)
	if _, err := agent.LoadSettings(f.Root); err != nil || len(agents) == 0 {
		return err
	}
	if !dryRun {
		release, err := rules.Lock(f.Root)
		if err != nil {
			return err
		}
		defer release()
	}
	for _, a := range agents {
		if stale, syncErr := rules.Sync(a, dryRun); syncErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", a.Name, syncErr))
		} else if len(stale) > 0 {
			changed(a.Name, stale)
		}
	}
	return err
}
