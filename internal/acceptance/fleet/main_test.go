// Package fleet uses "bed-down fleet" as a person would, in real tmux.
// make test runs it with the stand-in client, and make e2e with the real one.
package fleet

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/script"
	"bed-down/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

// The agents of most tests.
const (
	web = "web.example.com"
	db  = "db.example.com"
)

// estate is a world with a fleet.
type estate struct {
	*world.World
	root home.Root
}

func newEstate(t *testing.T, hosts ...string) *estate {
	t.Helper()
	t.Parallel()
	return settle(world.New, t, hosts...)
}

// settle keeps the root out of the home folder, which the world already trusts.
func settle(build func(testing.TB) *world.World, tb testing.TB, hosts ...string) *estate {
	tb.Helper()
	e := &estate{}
	var temps []string
	tb.Cleanup(func() { // after the world has ended its processes
		for _, dir := range temps {
			_ = os.RemoveAll(dir)
		}
	})
	e.World = build(tb)
	e.root = home.Root(e.Path("fleet"))
	e.Env = append(e.Env, home.Variable+"="+string(e.root))
	e.rules()
	// ssh finds its config through the account and not through HOME.
	e.Write(e.Path("home/.ssh/config"), "")
	e.Write(e.Path("bin/ssh"), "#!/bin/sh\nexec /usr/bin/ssh -F "+e.Path("home/.ssh/config")+" \"$@\"\n")
	if !world.Real() { // the stand-in has no sandbox
		e.Write(e.Path("bin/bwrap"), "#!/bin/sh\n")
		e.Write(e.Path("bin/socat"), "#!/bin/sh\n")
	}
	tb.Cleanup(func() {
		for _, a := range agent.All(e.root) {
			if temps = append(temps, rules.TempDir(a, "")); tb.Failed() && len(hosts) < 5 {
				tb.Logf("%s:\n%.6000s", a.Channel(), e.Read(channel.Path(a)))
			}
		}
		if tb.Failed() {
			tb.Log("supervisor:\n" + e.Read(e.root.Path("run/serve.log")))
		}
	})
	if len(hosts) > 0 {
		e.fleet(append([]string{"add"}, hosts...)...)
		e.supervisor()
	}
	return e
}

// rules also has the pretend model follow a script that comes as an attachment.
func (e *estate) rules(own ...script.Rule) {
	e.Rules(append(own, script.Rule{Match: `(?s)<<[a-z]+.*>>`, Script: "$0"})...)
}

func (e *estate) agent(name string) agent.Agent { return agent.Agent{Root: e.root, Name: name} }

func (e *estate) fleet(arguments ...string) string {
	e.Helper()
	return e.exits(0, arguments...)
}

func (e *estate) exits(code int, arguments ...string) string {
	e.Helper()
	return e.Exits(code, append([]string{"timeout", "90", "bed-down", "fleet"}, arguments...)...)
}

// ask sends a message and returns its reply.
func (e *estate) ask(name, text string) string {
	e.Helper()
	return e.Exits(0, "sh", "-c", `timeout 90 bed-down fleet send --wait -- "$0" "$1" 2>&1 | grep -v 'still queued'`, name, text)
}

// lastRequest is all that the model was last sent: the system prompt, the conversation and the results of tools.
func (e *estate) lastRequest() string {
	requests := e.Requests()
	return requests[len(requests)-1].Text
}

func (e *estate) member(name string) fleet.Member {
	e.Helper()
	var members []fleet.Member
	e.Must(json.Unmarshal([]byte(e.fleet("list", "--json")), &members))
	return members[slices.IndexFunc(members, func(m fleet.Member) bool { return m.Name == name })]
}

func (e *estate) await(name, state string) (member fleet.Member) {
	e.Helper()
	e.Until(name+" to be "+state, func() bool {
		member = e.member(name)
		return member.State == state
	})
	return member
}

func (e *estate) events(name string, kinds ...string) (events []channel.Event) {
	e.Helper()
	_, err := channel.Read(e.agent(name), 0, func(event channel.Event) {
		if slices.Contains(kinds, event.Event) {
			events = append(events, event)
		}
	})
	e.Must(err)
	return events
}

// nth waits for an agent's nth event of a kind, counting from 1.
func (e *estate) nth(name, kind string, n int) channel.Event {
	e.Helper()
	e.Until(fmt.Sprintf("%s %d of %s", kind, n, name), func() bool { return len(e.events(name, kind)) >= n })
	return e.events(name, kind)[n-1]
}

func (e *estate) set(change func(*agent.Settings)) {
	e.Helper()
	settings, err := agent.LoadSettings(e.root)
	e.Must(err)
	change(&settings)
	e.Must(settings.Save(e.root))
}

func (e *estate) supervisor() (pid int) {
	e.Helper()
	e.Until("a supervisor", func() (running bool) {
		pid, running = e.root.Supervisor()
		return running
	})
	return pid
}

func (e *estate) kill(pid int) {
	e.Helper()
	process, err := proc.Get(pid)
	e.Must(err)
	e.Must(syscall.Kill(pid, syscall.SIGKILL))
	e.Until("the process to go", func() bool { return !process.Alive() })
}

func (e *estate) pane(name string) *world.Pane { return e.Pane(e.member(name).Pane) }

// files describes a folder, so that a test can show that nothing in it changed.
func files(dir string) string {
	var lines strings.Builder
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if info, statErr := os.Lstat(path); err == nil && statErr == nil && !entry.IsDir() {
			fmt.Fprintln(&lines, path, info.Size(), info.ModTime())
		}
		return nil
	})
	return lines.String()
}

// refused requires that a fleet command is refused, and that no pane and no agent changed.
func (e *estate) refused(reason string, arguments ...string) {
	e.Helper()
	state := func() string { return files(e.root.Path("agents")) + e.Read(e.root.Path(agent.SettingsFile)) }
	before := state()
	e.Refused(reason, append([]string{"fleet"}, arguments...)...)
	e.Equal("the fleet after a refusal", state(), before)
}

// gate returns a directive that keeps a turn going until open is called, and waits for a turn to reach it.
func (e *estate) gate(name string) (directive string, reached, open func()) {
	a := e.agent(name)
	reached = func() { e.Until("the turn to reach the gate", func() bool { return e.Read(a.Path("reached")) != "" }) }
	return "<<bash echo x | tee -a reached; while [ ! -e open ]; do sleep 0.1; done>>", reached, func() { e.Write(a.Path("open"), "") }
}
