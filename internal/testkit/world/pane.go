package world

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// Pane is a pane of the server under test.
type Pane struct {
	w  *World
	ID string
}

// Config returns the world's usual client folder.
func (w *World) Config() claude.Config {
	return claude.Config(w.Path("home/.claude"))
}

// Pane wraps a pane id.
func (w *World) Pane(id string) *Pane {
	return &Pane{w, id}
}

// Shell opens a window with a shell in the project.
func (w *World) Shell() *Pane {
	w.Helper()
	return w.Pane(w.Tmux("new-window", "-P", "-F", "#{pane_id}", "-c", w.Project, "bash", "--norc"))
}

// Start types a command at a new shell, as a person would, and waits for an idle client.
func (w *World) Start(command string) *Pane {
	w.Helper()
	pane := w.Shell()
	pane.Launch(command)
	return pane
}

// Launch is Start at the pane's own shell.
func (p *Pane) Launch(command string) {
	p.w.Helper()
	p.Type(command)
	p.Press("Enter")
	p.Await(session.Idle)
}

// Type enters text without pressing Enter.
func (p *Pane) Type(text string) {
	p.w.Helper()
	p.w.Tmux("send-keys", "-t", p.ID, "-l", "--", text)
}

// Press presses keys in the pane.
func (p *Pane) Press(keys ...string) {
	p.w.Helper()
	p.w.Tmux(append([]string{"send-keys", "-t", p.ID}, keys...)...)
}

// Screen returns the pane's text.
func (p *Pane) Screen() string {
	return p.w.Run("tmux", "-u", "capture-pane", "-p", "-J", "-t", p.ID).Stdout
}

// Shows waits until the pane's screen holds text.
func (p *Pane) Shows(text string) {
	p.w.Helper()
	p.w.Until(fmt.Sprintf("pane %s to show %q", p.ID, text), func() bool { return strings.Contains(p.Screen(), text) })
}

// Format expands a tmux format for the pane.
func (p *Pane) Format(format string) string {
	p.w.Helper()
	return p.w.Tmux("display-message", "-p", "-t", p.ID, format)
}

// Box reads the client's prompt box.
func (p *Pane) Box() claude.Screen {
	return claude.ReadScreen(p.w.Run("tmux", "-u", "capture-pane", "-p", "-e", "-t", p.ID).Stdout)
}

// Check returns what bed-down check says of the pane, which is empty if it fails.
func (p *Pane) Check() (report session.Report) {
	_ = json.Unmarshal([]byte(p.w.Run("bed-down", "check", "--json", "--pane", p.ID).Stdout), &report)
	return report
}

// Await waits for an activity and returns the session.
func (p *Pane) Await(activity session.Activity) (report session.Report) {
	p.w.Helper()
	p.w.Until(fmt.Sprintf("pane %s to be %s", p.ID, activity), func() bool {
		report = p.Check()
		return report.Activity == activity
	})
	return report
}

// Enter submits a line at the client's prompt.
func (p *Pane) Enter(line string) {
	p.w.Helper()
	p.w.Until("the prompt box", func() bool { return p.Box().AtPrompt })
	p.w.Tmux("set-buffer", "-b", p.ID, "--", line+" ", ";", "paste-buffer", "-dp", "-b", p.ID, "-t", p.ID)
	p.w.Until("the line in the box", func() bool { return p.Box().Draft != "" })
	var pressed time.Time
	p.w.Until("the line to be taken", func() bool {
		if time.Since(pressed) > 2*time.Second { // the real client loses an Enter while it starts
			pressed = time.Now()
			p.Press("Enter")
		}
		return p.Box().Draft == ""
	})
}

// Say submits a prompt and waits for its turn to end.
func (p *Pane) Say(prompt string) (report session.Report) {
	p.w.Helper()
	asked := time.Now().Truncate(time.Millisecond)
	p.Enter(prompt)
	p.w.Until("the turn to end", func() bool {
		report = p.Check()
		turn, _ := transcript.LastTurn(report.Transcript)
		return turn.Ended && !turn.At.Before(asked) && report.Activity != session.Busy
	})
	return report
}

// Fill has the session reach a size.
func (p *Pane) Fill(tokens int) session.Report {
	p.w.Helper()
	return p.Say(fmt.Sprintf("<<tokens %d>>", tokens))
}

// Exit leaves the client and waits until it has gone.
func (p *Pane) Exit() {
	p.w.Helper()
	client := p.Client()
	p.Enter("/exit")
	p.w.Until("the client to exit", func() bool { return !client.Alive() })
}

// Handoff writes the seat's handoff and returns its path.
func (p *Pane) Handoff(text string) string {
	p.w.Helper()
	path := p.w.BedDown("handoff", "path", "--pane", p.ID)
	p.w.Write(path, text)
	return path
}

// Client returns the client's process.
func (p *Pane) Client() proc.Process {
	p.w.Helper()
	pane := tmux.Pane{ID: p.ID}
	_, _ = fmt.Sscan(p.Format("#{pane_pid}"), &pane.PID)
	for _, entry := range p.w.Config().LiveEntries() {
		if entry.Interactive() && proc.Descends(entry.PID, pane.PID) {
			process, _ := proc.Get(entry.PID)
			return process
		}
	}
	p.w.Fatalf("no client in pane %s", p.ID)
	return proc.Process{}
}

// Request is what a client sent to the model.
type Request struct {
	Model string
	// Text is every string of the system prompt and the messages, one after another.
	Text string
}

// Requests returns the requests of all conversations, oldest first.
func (w *World) Requests() []Request {
	paths, _ := filepath.Glob(w.Path("requests/*.json"))
	requests := make([]Request, len(paths))
	for i, path := range paths {
		var body struct {
			Model            string
			System, Messages any
		}
		_ = json.Unmarshal([]byte(w.Read(path)), &body)
		requests[i] = Request{body.Model, allStrings(body.System) + allStrings(body.Messages)}
	}
	return requests
}

// FirstRequestWith waits for a request that holds text, and returns the first.
func (w *World) FirstRequestWith(text string) (found Request) {
	w.Helper()
	w.Until(fmt.Sprintf("a request with %q", text), func() bool {
		for _, found = range w.Requests() {
			if strings.Contains(found.Text, text) {
				return true
			}
		}
		return false
	})
	return found
}

func allStrings(value any) string {
	var text strings.Builder
	switch value := value.(type) {
	case string:
		return value + "\n"
	case []any:
		for _, element := range value {
			text.WriteString(allStrings(element))
		}
	case map[string]any:
		text.WriteString(allStrings(value["text"]) + allStrings(value["content"]))
	}
	return text.String()
}
