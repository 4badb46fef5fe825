// Package notify tells the person what happened: in a tmux message, and through their own command.
package notify

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// Kinds of event. Their names are a promise to other programs.
const (
	Step     = "step"      // a session crossed a step
	Relieved = "relieved"  // a successor has the handoff
	Undone   = "undone"    // a predecessor is back
	NeedsYou = "needs-you" // nothing more will happen without the person
	Advice   = "advice"
)

// Event is what @bed-down-notify gets on its standard input.
type Event struct {
	Version int             `json:"version"`
	Event   string          `json:"event"`
	Time    time.Time       `json:"time"`
	Message string          `json:"message"`
	Session *session.Report `json:"session,omitempty"`
}

// New returns an event about a session, which may be nil.
func New(kind string, about *session.Session, message string) Event {
	event := Event{Version: 1, Event: kind, Time: time.Now().UTC().Truncate(time.Second), Message: message}
	if about != nil && about.Limits.Budget > 0 {
		event.Session = new(about.Report())
	}
	return event
}

// Send shows the event on every attached client and passes it to the person's
// command. Neither can fail or delay the work that it reports on.
func Send(server tmux.Server, options config.Values, event Event) {
	_ = server.Message("", "bed-down: "+words.OneLine(event.Message))
	Run(options.Text(config.Notify), event)
}

// Run starts a shell command with event as JSON on its standard input, and does not wait for it.
func Run(command string, event any) {
	line, err := json.Marshal(event)
	if strings.TrimSpace(command) == "" || err != nil {
		return
	}
	// An unlinked file, unlike a pipe, holds any amount for a command that is slow to read.
	input, err := os.CreateTemp("", "bed-down-event-*")
	if err != nil {
		return
	}
	defer input.Close()
	_ = os.Remove(input.Name())
	if _, err := input.WriteAt(append(line, '\n'), 0); err != nil {
		return
	}
	shell := exec.Command("/bin/sh", "-c", command)
	shell.Stdin, shell.SysProcAttr = input, &syscall.SysProcAttr{Setsid: true}
	if shell.Start() == nil {
		go func() { _ = shell.Wait() }()
	}
}
