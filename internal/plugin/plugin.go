// Package plugin puts bed-down's Claude Code plugin on disk and registers it with the client.
package plugin

import (
	"bytes"
	_ "embed" // for the skill
	"errors"
	"os"
	"path/filepath"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/tmux"
)

//go:embed files/SKILL.md
var skill []byte

const description = "Tells a session how full its context is, and has a fresh one take over."

func plugin() claude.Plugin {
	return claude.Plugin{Name: "bed-down", Dir: disk.Data("claude")}
}

// The plugin reaches bed-down only through this link, so a copy of the plugin outlives a move or an update.
func programLink() string {
	return disk.Data("program")
}

// Install writes the plugin for the program at self and has the client install it.
func Install(self string) error {
	if err := write(self); err != nil {
		return err
	}
	return plugin().Install()
}

// Refresh brings an installed plugin up to date with the program at self. It does not run the client.
func Refresh(self string) error {
	if !Written() {
		return nil
	}
	return write(self)
}

// Uninstall has the client remove the plugin. Its files stay, since another
// config folder or a running session may be using them.
func Uninstall() error {
	return plugin().Uninstall()
}

// Remove is Uninstall, and deletes the files too. Hooks that still run find no program, and say nothing.
func Remove() error {
	if !Written() {
		return nil
	}
	if err := Uninstall(); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(plugin().Dir), os.RemoveAll(programLink()))
}

// Written reports whether the plugin's files are on disk.
func Written() bool {
	_, err := os.Stat(plugin().Dir)
	return err == nil
}

// State returns what the client knows of the plugin, and the program that its hooks run.
func State() (claude.PluginState, string, error) {
	state, err := plugin().State()
	program, _ := filepath.EvalSymlinks(programLink())
	return state, program, err
}

func files() map[string][]byte {
	program := tmux.ShellWords(programLink())
	events := []string{
		claude.SessionStart, claude.UserPromptSubmit, claude.PostToolUse,
		claude.Stop, claude.StopFailure, claude.PreCompact, claude.Notification,
	}
	// The client takes some exit codes for orders, so not even a crash or a missing program may give one.
	hook := program + " hook 2>/dev/null || true"
	all := plugin().Files(description, "1.0.0-v"+disk.Key(append(events, hook, string(skill))...), hook, events)
	all["plugin/skills/bed-down/SKILL.md"] = skill
	all["plugin/bin/bed-down"] = []byte("#!/bin/sh\nexec " + program + " \"$@\"\n")
	all["plugin/bin/ctx-check"] = []byte("#!/bin/sh\nexec " + program + " check \"$@\"\n")
	return all
}

func write(self string) error {
	for name, content := range files() {
		path := filepath.Join(plugin().Dir, name)
		if present, _ := os.ReadFile(path); !bytes.Equal(present, content) {
			if err := disk.Write(path, content); err != nil {
				return err
			}
		}
		if bytes.HasPrefix(content, []byte("#!")) {
			if err := os.Chmod(path, 0o700); err != nil {
				return err
			}
		}
	}
	if target, _ := os.Readlink(programLink()); target == self {
		return nil
	}
	staged := programLink() + ".new"
	_ = os.Remove(staged)
	return errors.Join(os.Symlink(self, staged), os.Rename(staged, programLink()))
}
