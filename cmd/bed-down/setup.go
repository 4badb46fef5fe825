package main

import (
	"errors"
	"fmt"
	"os"

	"bed-down/internal/autopilot"
	"bed-down/internal/disk"
	"bed-down/internal/doctor"
	"bed-down/internal/fault"
	"bed-down/internal/loader"
	"bed-down/internal/plugin"
	"bed-down/internal/relief"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type loadCommand struct{}

func (*loadCommand) Run() error {
	self, err := selfPath()
	if err != nil {
		return err
	}
	return errors.Join(loader.Load(tmux.Server{}, self), plugin.Refresh(self))
}

type uninstallCommand struct{}

func (*uninstallCommand) Run() error {
	server := tmux.Server{}
	panes, _ := server.Panes("socket_path")
	for _, pane := range panes {
		relief.Cancel(pane)
	}
	if err := loader.Unload(server); err != nil && !errors.Is(err, tmux.ErrNoServer) {
		return err
	}
	if err := plugin.Remove(); err != nil {
		return fault.Failed("tmux is as it was, but the Claude Code plugin is still there: %w", err).
			Advise("remove it with: claude plugin uninstall bed-down")
	}
	fmt.Println("bed-down is out of tmux and Claude Code. Remove its line from tmux.conf, or a reload brings it back.")
	fmt.Println("Handoffs and records are kept in", disk.State())
	return nil
}

type claudeCommand struct {
	Install   claudeInstallCommand   `cmd:"" help:"Install the plugin through claude's own commands. Safe to repeat."`
	Uninstall claudeUninstallCommand `cmd:"" help:"Remove the plugin. The bar and the keys keep working."`
}

type claudeInstallCommand struct{}

func (*claudeInstallCommand) Run() error {
	self, err := selfPath()
	if err == nil {
		err = plugin.Install(self)
	}
	if err != nil {
		return fault.Failed("installing the plugin: %w", err).Advise("the bar and the keys work without it; see: bed-down doctor")
	}
	fmt.Println("The plugin is installed. Sessions that start from now on are told when they fill up.")
	fmt.Println("To have them replaced unattended: tmux set -g @bed-down-auto on")
	return nil
}

type claudeUninstallCommand struct{}

func (*claudeUninstallCommand) Run() error {
	if err := plugin.Uninstall(); err != nil {
		return fault.Failed("uninstalling the plugin: %w", err)
	}
	fmt.Println("The plugin is not installed. Sessions that are running keep its hooks until they end.")
	return nil
}

type hookCommand struct{}

func (*hookCommand) Run() error {
	defer func() { _ = recover() }() // a crash exits 2, which the client takes for an order to block
	if answer := autopilot.Hook(os.Stdin); answer != nil {
		_, _ = os.Stdout.Write(answer)
	}
	return nil
}

type doctorCommand struct {
	JSON bool `help:"Print JSON."`
}

func (c *doctorCommand) Run() error {
	self, err := selfPath()
	if err != nil {
		return err
	}
	findings := doctor.Examine(tmux.Server{}, self)
	if c.JSON {
		err = printJSON(findings)
	} else {
		findings.Print(os.Stdout)
	}
	if problems := findings.Problems(); err == nil && problems > 0 {
		return fault.Failed("found %s", words.Count(problems, "problem"))
	}
	return err
}
