package world

import (
	"strconv"
	"strings"
)

// The server in whose panes the server under test is attached, so that its bar and popups can be captured.
const outer = "outer"

// Terminal is a person's view of the server under test.
type Terminal struct {
	w    *World
	pane string
}

// Attach attaches a client of this size.
func (w *World) Attach(width, height int) *Terminal {
	w.Helper()
	clients := func() int {
		return strings.Count(w.Tmux("list-clients", "-F", "<#{client_width}>"), "<"+strconv.Itoa(width)+">")
	}
	before := clients()
	pane := w.Tmux("-L", outer, "-f", "/dev/null", "start-server", ";", "set-option", "-g", "status", "off", ";",
		"new-session", "-d", "-P", "-F", "#{pane_id}", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), "env -u TMUX tmux -u attach")
	// tmux 3.2a gives a detached session 80x24, whatever it was asked for.
	w.Tmux("-L", outer, "resize-window", "-t", pane, "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
	w.Until("an attached client", func() bool { return clients() > before })
	return &Terminal{w, pane}
}

// Screen returns all that the person sees. Extra flags go to capture-pane, such as -e for colours.
func (t *Terminal) Screen(flags ...string) string {
	t.w.Helper()
	return t.w.Tmux(append([]string{"-L", outer, "capture-pane", "-p", "-t", t.pane}, flags...)...)
}

// Bar returns the status line.
func (t *Terminal) Bar() string {
	t.w.Helper()
	screen := t.Screen()
	return screen[strings.LastIndexByte(screen, '\n')+1:]
}

// Press presses keys, named as send-keys names them.
func (t *Terminal) Press(keys ...string) {
	t.w.Helper()
	t.w.Tmux(append([]string{"-L", outer, "send-keys", "-t", t.pane}, keys...)...)
}

// Shows waits until the screen holds text, and returns that screen. flags are those of Screen.
func (t *Terminal) Shows(text string, flags ...string) (screen string) {
	t.w.Helper()
	t.w.Until("the screen to show "+strconv.Quote(text), func() bool {
		screen = t.Screen(flags...)
		return strings.Contains(screen, text)
	})
	return screen
}
