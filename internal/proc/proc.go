// Package proc reads facts about processes on Linux and macOS.
package proc

import (
	"errors"
	"slices"
	"strings"
)

// ErrGone reports a process that has ended.
var ErrGone = errors.New("no such process")

// Identity tells a process from a later one with the same number.
type Identity struct {
	PID   int    `json:"pid"`
	Start string `json:"start"`
}

// Process is one live process.
type Process struct {
	Identity
	Parent     int
	Group      int
	Terminal   int  // device number of the controlling terminal
	Foreground int  // the group that the terminal is listening to
	Stopped    bool // suspended, as by Ctrl-Z
}

// Alive reports whether this very process still runs.
func (id Identity) Alive() bool {
	now, err := Get(id.PID)
	return err == nil && now.Start == id.Start
}

// InForeground reports whether the process is the one that its terminal talks to.
func (p Process) InForeground() bool {
	return !p.Stopped && p.Group == p.Foreground
}

// Descends reports whether pid is ancestor or was started, at any remove, by it.
func Descends(pid, ancestor int) bool {
	for steps := 0; pid > 0 && steps < 256; steps++ {
		if pid == ancestor {
			return true
		}
		process, err := Get(pid)
		if err != nil {
			return false
		}
		pid = process.Parent
	}
	return false
}

// Environment is a process's variables as they were at its start, each NAME=VALUE.
type Environment []string

// Get returns the value of a variable, or nothing.
func (e Environment) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if len(entry) > len(name) && entry[len(name)] == '=' && strings.HasPrefix(entry, name) {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// Tree answers questions about parents and children. It reads the whole
// process table at most once, so use a new Tree for each look.
type Tree struct {
	children map[int][]int
}

// Children lists the processes that pid started.
func (t *Tree) Children(pid int) []int {
	if children, known := childrenDirectly(pid); known {
		return children
	}
	if t.children == nil {
		t.children = childrenByParent()
	}
	return t.children[pid]
}

// Descendants lists the processes below pid, parents first.
func (t *Tree) Descendants(pid int) []int {
	found := slices.Clone(t.Children(pid))
	for i := 0; i < len(found); i++ {
		found = append(found, t.Children(found[i])...)
	}
	return found
}
