package main

import (
	"errors"
	"fmt"
	"os"

	"bed-down/internal/autopilot"
	"bed-down/internal/doctor"
	"bed-down/internal/fault"
	"bed-down/internal/loader"
	"bed-down/internal/plugin"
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

type unloadCommand struct{}

func (*unloadCommand) Run() error {
	return loader.Unload(tmux.Server{})
}

type claudeCommand struct {
	Install   installCommand   `cmd:"" help:"Install the plugin through claude's own commands. Safe to repeat."`
	Uninstall uninstallCommand `cmd:"" help:"Remove the plugin. The bar and the keys keep working."`
}

type installCommand struct{}

func (*installCommand) Run() error {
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

type uninstallCommand struct{}

func (*uninstallCommand) Run() error {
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
