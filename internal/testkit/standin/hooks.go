package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
)

type hookOutcome struct {
	context string
	blocked bool
}

// runHooks runs those of the user's settings, --settings and --plugin-dir.
func (c *client) runHooks(event string, payload object) (outcome hookOutcome) {
	payload["hook_event_name"], payload["session_id"], payload["cwd"] = event, c.id, c.dir
	payload["transcript_path"], payload["permission_mode"] = c.transcript(), c.mode
	stdin, _ := json.Marshal(payload)
	for _, command := range c.hookCommands(event) {
		hook := exec.Command("sh", "-c", command)
		hook.Stdin, hook.Env = bytes.NewReader(stdin), append(c.childEnvironment(), "CLAUDE_PLUGIN_ROOT="+c.flags.Value("--plugin-dir"))
		var output []byte
		c.unlocked(func() { output, _ = hook.Output() })
		var reply struct {
			Decision           string
			HookSpecificOutput struct{ AdditionalContext string }
		}
		_ = json.Unmarshal(output, &reply) // most hooks say nothing
		outcome.context += reply.HookSpecificOutput.AdditionalContext
		outcome.blocked = outcome.blocked || reply.Decision == "block"
	}
	return outcome
}

func (c *client) hookCommands(event string) (commands []string) {
	sources := []string{c.flags.Value("--settings"), filepath.Join(c.flags.Value("--plugin-dir"), "hooks", "hooks.json")}
	if !c.flags.Has("--restricted") {
		sources = append(sources, filepath.Join(c.config, "settings.json"))
	}
	for _, source := range sources {
		data, err := os.ReadFile(source)
		if err != nil {
			data = []byte(source)
		}
		var settings struct {
			Hooks map[string][]struct{ Hooks []struct{ Command string } }
		}
		_ = json.Unmarshal(data, &settings)
		for _, group := range settings.Hooks[event] {
			for _, hook := range group.Hooks {
				commands = append(commands, hook.Command)
			}
		}
	}
	return commands
}
