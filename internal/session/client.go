package session

import (
	"errors"
	"fmt"
	"io/fs"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/proc"
)

// A pane that runs a build may have thousands of descendants; a client is never far down.
const (
	deepestClient = 8
	mostProcesses = 200
)

// client is a Claude Code process and what its environment says, which never changes.
type client struct {
	Identity  proc.Identity
	Config    claude.Config
	OwnBudget string `json:",omitempty"`
	SeatMark  string `json:",omitempty"`

	process proc.Process
}

func clientAt(process proc.Process, environment proc.Environment) client {
	return client{
		Identity: process.Identity, Config: claude.ConfigOf(environment), process: process,
		OwnBudget: environment.Get(config.BudgetVariable), SeatMark: environment.Get(SeatVariable),
	}
}

// clientsUnder finds the outermost interactive clients at or below a pane's
// process. Going by ancestry keeps apart panes of two servers with one id, and
// lets each client name its own config folder.
func clientsUnder(tree *proc.Tree, root int) (found []client, unregistered bool) {
	level, looked := []int{root}, 0
	for depth := 0; depth < deepestClient && len(level) > 0; depth++ {
		var below []int
		for _, pid := range level {
			if looked++; looked > mostProcesses {
				return found, unregistered
			}
			switch candidate, kind := classify(pid); kind {
			case interactiveClient:
				found = append(found, candidate)
			case unregisteredClient:
				unregistered = true // or a wrapper of that name, so look below it too
				below = append(below, tree.Children(pid)...)
			case otherProcess:
				below = append(below, tree.Children(pid)...)
			case scriptedClient:
			}
		}
		level = below
	}
	return found, unregistered
}

type processKind int

const (
	otherProcess processKind = iota
	interactiveClient
	scriptedClient
	unregisteredClient
)

func classify(pid int) (client, processKind) {
	process, err := proc.Get(pid)
	if err != nil {
		return client{}, otherProcess
	}
	arguments, environment, _ := proc.Command(pid)
	candidate := clientAt(process, environment)
	entry, err := candidate.Config.Entry(pid)
	registered := err == nil && entry.Describes(process.Identity)
	switch {
	case registered && entry.Interactive():
		return candidate, interactiveClient
	case registered:
		return candidate, scriptedClient
	case !claude.LooksLikeClient(arguments):
		return candidate, otherProcess
	case err != nil && !errors.Is(err, fs.ErrNotExist), hasHint(process.Identity):
		return candidate, interactiveClient
	default:
		return candidate, unregisteredClient
	}
}

// clientIn returns the client that a person would see in the pane.
func clientIn(tree *proc.Tree, panePID int) (client, error) {
	clients, unregistered := clientsUnder(tree, panePID)
	var running []client
	for _, candidate := range clients {
		if !candidate.process.Stopped {
			running = append(running, candidate)
		}
	}
	switch {
	case len(running) == 1:
		return running[0], nil
	case len(running) > 1:
		return client{}, fmt.Errorf("%w: %d clients share the pane", ErrUnknown, len(running))
	case unregistered:
		return client{}, fmt.Errorf("%w: claude runs there but has not registered; it is starting, at a dialog, or too old", ErrUnknown)
	case len(clients) == 1:
		return clients[0], nil
	case len(clients) > 1:
		return client{}, fmt.Errorf("%w: %d suspended clients share the pane", ErrUnknown, len(clients))
	default:
		return client{}, ErrNone
	}
}
