package claude

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// TestedVersion is the client that bed-down's end-to-end tests run against.
const TestedVersion = "2.1.328"

// ErrNotInstalled reports that there is no claude on PATH.
var ErrNotInstalled = errors.New("claude is not on PATH")

// Version returns the version of the client on PATH.
func Version() (string, error) {
	output, err := runClient("--version")
	version, _, _ := strings.Cut(strings.TrimSpace(output), " ")
	return version, err
}

// Plugin is a plugin and the local marketplace, of the same name, that offers it.
type Plugin struct {
	Name string
	Dir  string // of the marketplace
}

// PluginState is what the client knows of a plugin.
type PluginState struct {
	Installed, Enabled bool
	// Marketplace is the folder that the client has for it, or nothing.
	Marketplace string
}

// Files returns the marketplace's files by relative path. Every event runs hookCommand.
func (p Plugin) Files(description, version, hookCommand string, events []string) map[string][]byte {
	type object = map[string]any
	hooks := object{}
	for _, event := range events {
		hooks[event] = []object{{"hooks": []object{{"type": "command", "command": hookCommand, "timeout": 20}}}}
	}
	files := map[string][]byte{}
	for path, content := range map[string]object{
		".claude-plugin/marketplace.json": {
			"name": p.Name, "description": description, "owner": object{"name": p.Name},
			"plugins": []object{{"name": p.Name, "source": "./plugin", "description": description}},
		},
		"plugin/.claude-plugin/plugin.json": {"name": p.Name, "description": description, "version": version, "author": object{"name": p.Name}},
		"plugin/hooks/hooks.json":           {"hooks": hooks},
	} {
		files[path], _ = json.MarshalIndent(content, "", "  ")
	}
	return files
}

// State asks the client about the plugin.
func (p Plugin) State() (state PluginState, err error) {
	var plugins []struct {
		ID      string
		Enabled bool
	}
	var marketplaces []struct{ Name, Path string }
	if err = askClient(&plugins, "plugin", "list", "--json"); err == nil {
		err = askClient(&marketplaces, "plugin", "marketplace", "list", "--json")
	}
	for _, plugin := range plugins {
		if plugin.ID == p.id() {
			state.Installed, state.Enabled = true, plugin.Enabled
		}
	}
	for _, marketplace := range marketplaces {
		if marketplace.Name == p.Name {
			state.Marketplace = marketplace.Path
		}
	}
	return state, err
}

// Install brings the plugin from any state to installed, current and enabled.
func (p Plugin) Install() error {
	state, err := p.State()
	if err == nil && state.Marketplace != "" && state.Marketplace != p.Dir {
		state, err = PluginState{}, p.Uninstall()
	}
	return runPluginCommands(err, []pluginCommand{
		{state.Marketplace == "", []string{"marketplace", "add", p.Dir}},
		{!state.Installed, []string{"install", p.id()}},
		{state.Installed && !state.Enabled, []string{"enable", p.id()}},
		{state.Installed, []string{"update", p.id()}}, // some clients run a copy, not the folder itself
	})
}

// Uninstall removes whatever the client has of the plugin.
func (p Plugin) Uninstall() error {
	state, err := p.State()
	return runPluginCommands(err, []pluginCommand{
		{state.Installed, []string{"uninstall", p.id()}},
		{state.Marketplace != "", []string{"marketplace", "remove", p.Name}},
	})
}

func (p Plugin) id() string { return p.Name + "@" + p.Name }

type pluginCommand struct {
	needed bool
	words  []string
}

func runPluginCommands(err error, commands []pluginCommand) error {
	for _, command := range commands {
		if command.needed && err == nil {
			_, err = runClient(append([]string{"plugin"}, command.words...)...)
		}
	}
	return err
}

func askClient(answer any, arguments ...string) error {
	output, err := runClient(arguments...)
	if err == nil && json.Unmarshal([]byte(output), answer) != nil {
		err = fmt.Errorf("claude %s: the answer is not in a form that bed-down knows", strings.Join(arguments, " "))
	}
	return err
}

func runClient(arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var stderr strings.Builder
	client := exec.CommandContext(ctx, "claude", arguments...)
	client.Env, client.Stderr = WithoutSessionMarks(os.Environ()), &stderr
	output, err := client.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNotInstalled
	case err != nil:
		return "", fmt.Errorf("claude %s: %w: %s", strings.Join(arguments, " "), err, strings.TrimSpace(stderr.String()+string(output)))
	}
	return string(output), nil
}
