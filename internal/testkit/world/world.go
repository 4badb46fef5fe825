// Package world gives a test a HOME, tmux servers and a client of its own, built from nothing.
package world

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/mockapi"
	"bed-down/internal/testkit/script"
)

// Key is the dummy API key in every world's environment.
const Key = "dummy-key-that-opens-nothing-0123456789"

// Patience is how long Until waits. Two cores and a real client can be slow.
const Patience = 45 * time.Second

// World is one test's machine.
type World struct {
	testing.TB
	Root    string
	Home    string
	Project string
	// Env is all that a program in the world inherits.
	Env []string
}

// New returns a world whose tmux server is running.
func New(tb testing.TB) *World {
	tb.Helper()
	w := Bare(tb)
	w.Tmux("-f", "/dev/null", "new-session", "-d", "-s", "main", "-x", "160", "-y", "40", "bash --norc")
	return w
}

// Bare returns a world with no tmux server yet.
func Bare(tb testing.TB) *World {
	tb.Helper()
	w := &World{TB: tb}
	root, err := os.MkdirTemp("/tmp", "bd") // socket paths are short
	w.Must(err)
	w.Root, err = filepath.EvalSymlinks(root)
	w.Must(err)
	w.Home, w.Project = w.Path("home"), w.Path("home/project")
	for _, dir := range []string{"home/project", "bin", "run", "tmp", "requests"} {
		w.Must(os.MkdirAll(w.Path(dir), 0o700))
	}
	tmux, err := exec.LookPath("tmux")
	w.Must(err)
	w.Must(os.Symlink(tmux, w.Path("bin/tmux")))
	w.Env = []string{
		"PATH=" + w.Path("bin") + ":" + binDir + ":/usr/bin:/bin", "HOME=" + w.Home, "SHELL=/bin/bash",
		"LANG=C.UTF-8", "TERM=xterm-256color", "TMPDIR=" + w.Path("tmp"), "CLAUDE_CODE_TMPDIR=" + w.Path("tmp"),
		"TMUX_TMPDIR=" + w.Path("run"), "XDG_RUNTIME_DIR=" + w.Path("run"),
		"XDG_STATE_HOME=" + w.Path("home/state"), "XDG_CACHE_HOME=" + w.Path("home/cache"), "XDG_DATA_HOME=" + w.Path("home/data"),
		"STANDIN_RULES=" + w.Path("rules.json"), "STANDIN_REQUESTS=" + w.Path("requests"), "STANDIN_QUIRK=" + w.Path("quirk"),
		"ANTHROPIC_API_KEY=" + Key, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}
	if Real() {
		api := httptest.NewServer(&mockapi.API{RulesFile: w.Path("rules.json"), RequestDir: w.Path("requests")})
		w.Env = append(w.Env, "ANTHROPIC_BASE_URL="+api.URL)
		tb.Cleanup(api.Close)
	}
	w.Configure(w.Path("home/.claude"), w.Path("home/.claude.json"))
	tb.Cleanup(w.end)
	return w
}

// Configure sets up a client's folder and state file, past its first-run dialogs.
func (w *World) Configure(dir, stateFile string) {
	w.Write(filepath.Join(dir, "settings.json"), `{"permissions":{"defaultMode":"default","allow":["Bash","Edit","Write","Agent"]}}`)
	trusted := map[string]bool{"hasTrustDialogAccepted": true}
	w.WriteJSON(stateFile, map[string]any{
		"hasCompletedOnboarding": true, "hasSeenAutoDefaultNudge": true, "theme": "dark", "numStartups": 5,
		"customApiKeyResponses": map[string]any{"approved": []string{Key[len(Key)-20:]}},
		"projects":              map[string]any{w.Home: trusted, w.Project: trusted},
	})
}

// Rules scripts the turns that the test does not type.
func (w *World) Rules(rules ...script.Rule) {
	w.WriteJSON(w.Path("rules.json"), rules)
}

// Quirk makes the stand-in misbehave from its next start on. The test is skipped for the real client.
func (w *World) Quirk(name string) {
	w.StandInOnly()
	w.Write(w.Path("quirk"), name)
}

// StandInOnly skips a test that the real client adds nothing to.
func (w *World) StandInOnly() {
	if Real() {
		w.Skip("needs the stand-in")
	}
}

// RealOnly skips a test that the stand-in cannot play.
func (w *World) RealOnly() {
	if !Real() {
		w.Skip("needs the real client: make e2e")
	}
}

// Path returns a path in the world.
func (w *World) Path(parts ...string) string {
	return filepath.Join(w.Root, filepath.Join(parts...))
}

// Must ends the test on an error.
func (w *World) Must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// Write replaces a file, making its folders.
func (w *World) Write(path, text string) {
	w.Helper()
	w.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.Must(os.WriteFile(path, []byte(text), 0o700))
}

// WriteJSON is Write for a value.
func (w *World) WriteJSON(path string, value any) {
	w.Helper()
	data, err := json.Marshal(value)
	w.Must(err)
	w.Write(path, string(data))
}

// Read returns a file's text, or nothing.
func (w *World) Read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// Until polls, and on a time-out fails with every pane's screen.
func (w *World) Until(what string, done func() bool) {
	w.Helper()
	if !poll.Until(Patience, done) {
		w.Fatalf("timed out waiting for %s", what)
	}
}

// Contains fails unless text holds every part.
func (w *World) Contains(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Fatalf("missing %q in:\n%s", part, text[max(len(text)-3000, 0):])
		}
	}
}

// Lacks fails if text holds any part.
func (w *World) Lacks(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			w.Fatalf("unwanted %q in:\n%s", part, text[max(at-1000, 0):min(at+1000, len(text))])
		}
	}
}

// Equal fails unless two values print the same.
func (w *World) Equal(what string, got, want any) {
	w.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (w *World) end() {
	if w.Failed() {
		w.Log(w.screens())
	}
	sockets, _ := filepath.Glob(w.Path("run/tmux-*/*"))
	for _, socket := range sockets {
		w.Run("tmux", "-S", socket, "kill-server")
	}
	poll.Until(10*time.Second, func() bool {
		left := w.Processes()
		for _, pid := range left {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		return len(left) == 0
	})
	_ = os.RemoveAll(w.Root)
}

// Processes lists those that were started in this world, which alone have its HOME. It needs Linux.
func (w *World) Processes() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && pid != os.Getpid() {
			if _, environment, _ := proc.Command(pid); environment.Get("HOME") == w.Home {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
