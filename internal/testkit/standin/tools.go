package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/testkit/script"
)

func (c *client) useTool(name string, input object) string {
	text := func(key string) string { return fmt.Sprint(input[key]) }
	switch name {
	case "Bash":
		if !c.permitted() {
			return "The user doesn't want to proceed with this tool use."
		}
		return c.bash(text("command"), input["run_in_background"] == true)
	case "Write":
		_ = os.MkdirAll(filepath.Dir(text("file_path")), 0o700)
		return fmt.Sprint("written: ", os.WriteFile(text("file_path"), []byte(text("content")), 0o600))
	case "Agent":
		c.subagents++
		go c.subagent(text("prompt"))
		return "started"
	}
	if strings.HasPrefix(name, "mcp__") {
		return c.callServer(name, input)
	}
	return "the stand-in has no tool " + name
}

// permitted asks only if it was started with --setting-sources "", which drops the tests' allow rules.
func (c *client) permitted() bool {
	if !c.flags.Has("--setting-sources") {
		return true
	}
	answer, approved := make(chan bool, 1), false
	c.answer = answer
	c.setStatus("waiting")
	c.runHooks("Notification", object{"notification_type": "permission_prompt"})
	c.unlocked(func() { approved = <-answer })
	c.setStatus("busy")
	return approved
}

func (c *client) bash(command string, background bool) string {
	shell := exec.Command("sh", "-c", command)
	shell.Env = c.childEnvironment()
	if background {
		c.commands++
		go func() {
			_ = shell.Run()
			c.Lock()
			defer c.Unlock()
			c.commands--
			c.settle()
		}()
		return "started"
	}
	var output []byte
	c.unlocked(func() { output, _ = shell.CombinedOutput() })
	return string(output)
}

func (c *client) subagent(prompt string) {
	c.Lock()
	defer c.Unlock()
	id := "a" + newID()[:8]
	path := claude.SubagentOf(c.transcript(), id).Transcript
	describe := func(finished bool) {
		writeJSON(strings.TrimSuffix(path, ".jsonl")+".meta.json", object{"description": "helper", "finished": finished}, os.O_TRUNC)
	}
	describe(false)
	for _, reply := range script.Replies(prompt) {
		c.unlocked(func() { time.Sleep(reply.Delay) })
		record := assistantRecord(c.model, cmp.Or(reply.Tokens, script.DefaultTokens), object{"type": "text", "text": reply.Text})
		record["isSidechain"] = true
		writeJSON(path, record, os.O_APPEND)
		if reply.Tool != "" {
			c.useTool(reply.Tool, reply.Input)
			c.runHooks("PostToolUse", object{"tool_name": reply.Tool, "agent_id": id})
		}
	}
	describe(true)
	c.subagents--
	c.submit(input{text: "<task-notification>" + id + "</task-notification>", origin: "task-notification"})
}
