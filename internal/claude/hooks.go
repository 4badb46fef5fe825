package claude

import (
	"encoding/json"
	"errors"
	"io"
	"os"

	"bed-down/internal/proc"
)

// The hook events that bed-down listens to.
const (
	SessionStart     = "SessionStart"
	UserPromptSubmit = "UserPromptSubmit"
	PostToolUse      = "PostToolUse"
	Stop             = "Stop"
	StopFailure      = "StopFailure"
	PreCompact       = "PreCompact"
	Notification     = "Notification"
)

// HookEvent is what the client gives a hook on its standard input.
type HookEvent struct {
	Name       string `json:"hook_event_name"`
	SessionID  string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Dir        string `json:"cwd"`
	Mode       Mode   `json:"permission_mode"`
	// SubagentID is set when the event happened inside a subagent.
	SubagentID string `json:"agent_id"`

	Source          string            `json:"source"`
	Trigger         string            `json:"trigger"`
	BackgroundTasks []json.RawMessage `json:"background_tasks"`
	Schedules       []json.RawMessage `json:"session_crons"`
}

// ReadHookEvent reads a hook's input.
func ReadHookEvent(input io.Reader) (HookEvent, error) {
	var event HookEvent
	err := json.NewDecoder(input).Decode(&event)
	if err == nil && (!IsSessionID(event.SessionID) || event.SubagentID != "" && !IsSessionID(event.SubagentID)) {
		err = errors.New("the hook's input has no usable id")
	}
	return event, err
}

// HasBackgroundWork reports, at the end of a turn, whether ending the session would end work with it.
func (e *HookEvent) HasBackgroundWork() bool {
	return len(e.BackgroundTasks)+len(e.Schedules) > 0
}

// Compacted reports whether a SessionStart follows a compaction.
func (e *HookEvent) Compacted() bool { return e.Source == "compact" }

// Automatic reports whether a PreCompact is the client's own idea.
func (e *HookEvent) Automatic() bool { return e.Trigger == "auto" }

// Tell returns the output that puts text before the model. After Stop it forces one more turn.
func (e *HookEvent) Tell(text string) []byte {
	output, _ := json.Marshal(map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": e.Name, "additionalContext": text}})
	return output
}

// Block returns the output that puts off a compaction.
func (e *HookEvent) Block(reason string) []byte {
	output, _ := json.Marshal(map[string]string{"decision": "block", "reason": reason})
	return output
}

// HookingClient returns the client that ran this hook.
func HookingClient() (proc.Process, bool) {
	named, _ := Caller(os.Environ()) // older clients do not say
	for pid := os.Getppid(); pid > 1; {
		process, err := proc.Get(pid)
		if err != nil {
			break
		}
		if arguments, _, _ := proc.Command(pid); pid == named || RunsClient(arguments) {
			return process, true
		}
		pid = process.Parent
	}
	return proc.Process{}, false
}
