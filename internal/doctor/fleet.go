package doctor

import (
	"errors"
	"os"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/inbox"
)

func (f *Findings) checkFleet() {
	root, sandbox := home.Find(), claude.CheckSandbox()
	if !root.HasAgents() {
		if sandbox != nil {
			f.ok("fleet", "not in use, and could not start yet: %v", sandbox)
		} else {
			f.ok("fleet", "not in use; its sandbox would start")
		}
		return
	}
	if _, err := agent.LoadSettings(root); err != nil {
		f.problem("fleet", err.Error(), fault.Advice(err))
	}
	switch {
	case errors.Is(sandbox, claude.ErrNoSandboxProgram):
		f.problem("sandbox", sandbox.Error(), "install the packages bubblewrap and socat")
	case sandbox != nil:
		f.problem("sandbox", "no agent can start: "+sandbox.Error(), "allow bwrap to make user namespaces; on Ubuntu 24.04 that takes an AppArmor profile")
	default:
		f.ok("sandbox", "it starts")
	}
	switch pid, running := root.Supervisor(); {
	case running:
		f.ok("supervisor", "process %d, for %s", pid, root)
	case slices.ContainsFunc(agent.All(root), needsSupervisor):
		f.problem("supervisor", "not running, so routines and queued messages wait", "start it: bed-down fleet sync")
	default:
		f.ok("supervisor", "not running; the next message starts it")
	}
}

func needsSupervisor(a agent.Agent) bool {
	routines, _ := os.ReadDir(a.Path(agent.RoutinesDir))
	return len(routines)+len(inbox.Unanswered(a)) > 0
}
