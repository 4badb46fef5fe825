package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
)

func (c *client) setStatus(status string) {
	if status != c.status {
		c.status, c.statusSince = status, time.Now()
	}
	c.register()
	c.draw()
}

// register rewrites the entry in place, as the real client does.
func (c *client) register() {
	printing := c.flags.Has("--print")
	if c.quirk == "no-registry" || os.Getenv("CLAUDE_CODE_CHILD_SESSION") != "" && !printing {
		return
	}
	self, _ := proc.Get(os.Getpid())
	entry := object{
		"pid": self.PID, "procStart": self.Start, "sessionId": c.id, "cwd": c.dir, "name": c.name,
		"startedAt": c.started.UnixMilli(), "version": "2.1.328", "kind": "interactive", "entrypoint": "cli",
		"tmux": "main:@0." + os.Getenv("TMUX_PANE"), "messagingSocketPath": socketPath(),
		"status": c.status, "statusUpdatedAt": c.statusSince.UnixMilli(),
	}
	if c.flags.Has("--restricted") {
		delete(entry, "messagingSocketPath")
	}
	if printing {
		entry["entrypoint"] = "sdk-cli"
	}
	writeJSON(claude.Config(c.config).EntryPath(self.PID), entry, os.O_TRUNC)
}

func (c *client) claimName(name string) {
	taken := func(e claude.Entry) bool { return e.Name == name && e.PID != os.Getpid() }
	if slices.ContainsFunc(claude.Config(c.config).LiveEntries(), taken) {
		name += "-second-" + c.id[:4]
	}
	c.name = name
	if _, err := os.Stat(c.transcript()); err == nil {
		c.recordName()
	}
}

func (c *client) transcript() string {
	return claude.Config(c.config).Transcript(c.dir, c.id)
}

func (c *client) recordName() {
	writeJSON(c.transcript(), object{"type": "custom-title", "customTitle": c.name}, os.O_APPEND)
	writeJSON(c.transcript(), object{"type": "agent-name", "agentName": c.name}, os.O_APPEND)
}

func (c *client) record(fields object) {
	if _, err := os.Stat(c.transcript()); err != nil && c.flags.Has("--name") {
		c.recordName()
	}
	fields["timestamp"], fields["sessionId"], fields["cwd"] = time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), c.id, c.dir
	writeJSON(c.transcript(), fields, os.O_APPEND)
}

func assistantRecord(model string, tokens int64, content object) object {
	usage := object{"input_tokens": 5, "cache_creation_input_tokens": 95, "cache_read_input_tokens": tokens - 100, "output_tokens": 10}
	stop := "end_turn"
	if content["type"] == "tool_use" {
		stop = "tool_use"
	}
	return object{"type": "assistant", "message": object{
		"id": "msg_" + newID(), "role": "assistant", "model": model, "content": []object{content}, "stop_reason": stop, "usage": usage,
	}}
}

func userRecord(content any) object {
	return object{"type": "user", "message": object{"role": "user", "content": content}}
}

func (c *client) resume(id string) bool {
	path := claude.Config(c.config).Transcript(c.dir, id)
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	reading, _ := transcript.Read(path)
	c.id, c.tokens, c.conversation = id, reading.Tokens, nil
	c.name, _ = transcript.Name(path)
	for line := range strings.Lines(string(data)) {
		var r struct{ Message struct{ Content string } }
		if json.Unmarshal([]byte(line), &r) == nil && r.Message.Content != "" {
			c.conversation = append(c.conversation, r.Message.Content)
		}
		var results struct {
			Message struct{ Content []struct{ Content string } }
		}
		_ = json.Unmarshal([]byte(line), &results) // most records hold none
		for _, result := range results.Message.Content {
			c.conversation = append(c.conversation, result.Content)
		}
	}
	return true
}

// logRequest keeps what the real client would have sent, where the mock API keeps that.
func (c *client) logRequest() {
	dir := os.Getenv(requestsVariable)
	if dir == "" {
		return
	}
	system, _ := os.ReadFile(c.flags.Value("--append-system-prompt-file"))
	name := filepath.Join(dir, fmt.Sprint(time.Now().UnixNano()))
	writeJSON(name, object{"model": c.model, "system": c.flags.Value("--append-system-prompt") + string(system), "messages": c.conversation}, os.O_TRUNC)
	_ = os.Rename(name, name+".json")
}

func writeJSON(path string, value object, mode int) {
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|mode, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
}
