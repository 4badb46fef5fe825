package main

import (
	"errors"
	"fmt"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet"
	"bed-down/internal/fleet/sshconfig"
	"bed-down/internal/fleet/supervisor"
)

type addCommand struct {
	Hosts   []string `arg:"" optional:"" name:"host" help:"What you would give to ssh, such as example.com."`
	SSH     *string  `name:"ssh" placeholder:"TARGET" help:"Where ssh goes for this one host, if not to its name."`
	Aliases bool     `help:"Add every alias in ~/.ssh/config."`
}

func (c *addCommand) Run(f fleet.Fleet) (err error) {
	target := ""
	switch {
	case c.Aliases == (len(c.Hosts) > 0):
		return fault.Usage("name some hosts, or use --aliases").Advise("as in: bed-down fleet add example.com")
	case c.SSH != nil && (len(c.Hosts) != 1 || *c.SSH == ""):
		return fault.Usage("--ssh takes one destination, for one host")
	case c.SSH != nil:
		target = *c.SSH
	case c.Aliases:
		if c.Hosts, err = newAliases(f); err != nil || len(c.Hosts) == 0 {
			return err
		}
	}
	if err := f.Add(c.Hosts, target, say); err != nil {
		return err
	}
	return supervisor.Ring(f.Root, "") // routines need it
}

// newAliases passes over those that cannot be agents, since the person did not pick them one by one.
func newAliases(f fleet.Fleet) (hosts []string, err error) {
	aliases, err := sshconfig.Aliases()
	if err != nil {
		return nil, fault.Failed("reading the ssh config: %w", err)
	}
	names := f.Names()
	for _, alias := range aliases {
		if a, err := names.Claim(alias); err != nil {
			warn("skipped: " + err.Error())
		} else if !a.Exists() {
			hosts = append(hosts, alias)
		}
	}
	if len(hosts) == 0 {
		say("nothing to add: " + sshconfig.Path() + " has no new alias")
	}
	return hosts, nil
}

type removeCommand struct{ named }

func (c *removeCommand) Run(f fleet.Fleet) error {
	archived, err := f.Remove(c.Name)
	if err == nil {
		say("archived in " + archived)
	}
	return err
}

type grantCommand struct {
	Words  []string `arg:"" name:"[name] path" help:"The agent, unless --all is given, and the file or folder."`
	All    bool     `help:"For every agent, and those added later."`
	Revoke bool     `help:"Take the grant back."`
}

func (c *grantCommand) Run(f fleet.Fleet) error {
	name, who, path := "", "every agent", c.Words[len(c.Words)-1]
	if !c.All {
		name, who = c.Words[0], c.Words[0]
	}
	if c.All && len(c.Words) != 1 || !c.All && (len(c.Words) != 2 || name == "") || path == "" {
		return fault.Usage("grant takes an agent and a path, or --all and a path")
	}
	path, err := f.Grant(name, path, c.Revoke)
	if err != nil {
		return err
	}
	verb := "granted %s to %s"
	if c.Revoke {
		verb = "revoked %s from %s"
	}
	say(fmt.Sprintf(verb, path, who) + "; an agent that is awake follows once it is idle and nobody is attached")
	return supervisor.Ring(f.Root, "")
}

type syncCommand struct {
	DryRun bool `help:"Show what is out of date, and change nothing."`
}

func (c *syncCommand) Run(f fleet.Fleet) error {
	verb, current := "rewrote", true
	if c.DryRun {
		verb = "would rewrite"
	}
	err := f.Sync(c.DryRun, func(name string, files []string) {
		current = false
		say(name + ": " + verb + " " + strings.Join(files, ", "))
	})
	if err == nil && current {
		say("all rules are up to date")
	}
	if c.DryRun || !f.Root.HasAgents() {
		return err
	}
	return errors.Join(err, supervisor.Ring(f.Root, ""))
}

type serveCommand struct {
	OnDemand bool `hidden:""`
}

func (c *serveCommand) Run(f fleet.Fleet) error {
	ctx, stop := untilSignal()
	defer stop()
	err := supervisor.Serve(ctx, f.Root)
	if !errors.Is(err, disk.ErrLocked) {
		return err
	}
	if c.OnDemand {
		return nil
	}
	refusal := fault.Refused("the fleet in %s already has a supervisor", f.Root)
	if pid, running := f.Root.Supervisor(); running {
		return refusal.Advise("it is process %d, and can be ended at any time", pid)
	}
	return refusal
}
