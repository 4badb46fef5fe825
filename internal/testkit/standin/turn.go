package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bed-down/internal/testkit/script"
)

// No real step is so quick that a file's date and a record's could be out of order.
const latency = 10 * time.Millisecond

type input struct{ text, origin string }

func (c *client) submit(prompt input) {
	c.queue = append(c.queue, prompt)
	if c.turning {
		c.record(object{"type": "queue-operation", "operation": "enqueue", "content": prompt.text})
		return
	}
	c.turning = true
	c.setStatus("busy")
	go func() {
		c.Lock()
		defer c.Unlock()
		for len(c.queue) > 0 {
			next := c.queue[0]
			c.queue = c.queue[1:]
			c.turn(next)
		}
		c.turning = false
		c.settle()
	}()
}

func (c *client) settle() {
	switch {
	case c.turning:
	case c.subagents > 0:
		c.setStatus("busy")
	case c.commands > 0:
		c.setStatus("shell")
	default:
		c.setStatus("idle")
	}
}

func (c *client) turn(prompt input) {
	c.show("❯ " + prompt.text)
	said := userRecord(prompt.text)
	if prompt.origin == "peer" {
		said = userRecord("Another Claude session sent a message:\n" + prompt.text)
		said["isMeta"] = true
	}
	said["origin"], said["permissionMode"] = object{"kind": prompt.origin}, c.mode
	c.record(said)
	sent := prompt.text + "\n" + c.runHooks("UserPromptSubmit", object{"prompt": prompt.text}).context
	if prompt.origin == "human" {
		sent += c.attach(prompt.text)
	}
	for own, again := prompt.text, false; sent != ""; own, again = "", true {
		c.conversation = append(c.conversation, sent)
		last, failed := c.reply(script.Expand(own, sent, os.Getenv(rulesVariable)))
		if c.result = (object{"type": "result", "result": last, "is_error": failed}); failed {
			c.runHooks("StopFailure", object{"error": "unknown", "last_assistant_message": last})
			break
		}
		tasks := make([]object, c.commands+c.subagents)
		sent = c.runHooks("Stop", object{"stop_hook_active": again, "last_assistant_message": last, "background_tasks": tasks}).context
	}
	c.record(object{"type": "system", "subtype": "turn_duration", "pendingBackgroundAgentCount": c.subagents})
}

func (c *client) reply(turnScript string) (last string, failed bool) {
	for _, reply := range script.Replies(turnScript) {
		c.logRequest()
		c.unlocked(func() { time.Sleep(reply.Delay + latency) })
		if reply.Error {
			last = "API Error: 400 scripted"
			c.record(object{"type": "assistant", "isApiErrorMessage": true, "message": object{"content": []object{{"type": "text", "text": last}}}})
			return last, true
		}
		c.tokens = cmp.Or(reply.Tokens, c.tokens, script.DefaultTokens)
		if reply.Tool == "" {
			c.record(assistantRecord(c.model, c.tokens, object{"type": "text", "text": reply.Text}))
			c.show("● " + reply.Text)
			return reply.Text, false
		}
		c.record(assistantRecord(c.model, c.tokens, object{"type": "tool_use", "name": reply.Tool, "input": reply.Input}))
		c.unlocked(func() { time.Sleep(latency) })
		result := c.useTool(reply.Tool, reply.Input)
		c.record(userRecord([]object{{"type": "tool_result", "content": result}}))
		c.conversation = append(c.conversation, result, c.runHooks("PostToolUse", object{"tool_name": reply.Tool}).context)
	}
	return "", false
}

var mention = regexp.MustCompile(`(?:^|\s)@"([^"#]+)"`)

// attach leaves out what the real client would: large files, and outside ones under --restricted.
func (c *client) attach(prompt string) (text string) {
	for _, match := range mention.FindAllStringSubmatch(prompt, -1) {
		path, _ := filepath.Abs(match[1])
		data, err := os.ReadFile(path)
		if err == nil && len(data) < 100_000 && (!c.flags.Has("--restricted") || strings.HasPrefix(path, c.dir+"/")) {
			c.record(object{"type": "attachment", "attachment": object{"type": "file", "filename": path}})
			text += "\n" + string(data)
		}
	}
	return text
}
