package world

import (
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bed-down/internal/disk"
)

// Result is how a command ended.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// Command prepares a program to run in the project. Leading NAME=VALUE words add to its environment.
func (w *World) Command(words ...string) *exec.Cmd {
	command := exec.Command("/usr/bin/env", words...)
	command.Env, command.Dir, command.WaitDelay = slices.Clone(w.Env), w.Project, time.Second
	return command
}

// Run runs a command to its end.
func (w *World) Run(words ...string) Result {
	var stdout, stderr bytes.Buffer
	command := w.Command(words...)
	command.Stdout, command.Stderr = &stdout, &stderr
	_ = command.Run() // the exit code tells
	return Result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Exits runs a command, requires an exit code, and returns all that it printed.
func (w *World) Exits(code int, words ...string) string {
	w.Helper()
	result := w.Run(words...)
	if result.Code != code {
		w.Fatalf("%q exited %d, want %d\n%s%s", words, result.Code, code, result.Stdout, result.Stderr)
	}
	return strings.TrimSuffix(result.Stdout+result.Stderr, "\n")
}

// BedDown runs a bed-down command that must succeed.
func (w *World) BedDown(arguments ...string) string {
	w.Helper()
	return w.Exits(0, append([]string{"bed-down"}, arguments...)...)
}

// Refused requires that a bed-down command is refused for a reason, and that
// no pane, no process in one, and no file of the project or the state folder changed.
func (w *World) Refused(reason string, arguments ...string) {
	w.Helper()
	w.Until("the last relief to finish", func() bool { return !w.reliefIsFinishing() })
	before := w.Snapshot()
	w.Contains(w.Exits(3, append([]string{"bed-down"}, arguments...)...), reason)
	if after := w.Snapshot(); after != before {
		w.Fatalf("a refusal changed something\nbefore:\n%s\nafter:\n%s", before, after)
	}
}

// reliefIsFinishing reports whether a background job has stored its record, and so has more to write.
func (w *World) reliefIsFinishing() bool {
	state := w.Path("home/state/bed-down")
	jobs, _ := filepath.Glob(state + "/panes/*/*.job*")
	records, _ := filepath.Glob(state + "/seats/*/reliefs/*/record.json")
	return slices.ContainsFunc(jobs, func(job string) bool {
		began := disk.StampOf(job).Changed
		return slices.ContainsFunc(records, func(record string) bool { return disk.StampOf(record).Changed > began })
	})
}

// Snapshot describes the panes, the registry, and the files of the project and the state folder.
func (w *World) Snapshot() string {
	var lines strings.Builder
	lines.WriteString(w.Tmux("list-panes", "-a", "-F", "#{pane_id} #{pane_pid} #{@bed_down_seat}") + "\n")
	for _, entry := range w.Config().LiveEntries() {
		fmt.Fprintln(&lines, entry.PID, entry.SessionID, entry.Name)
	}
	for _, root := range []string{w.Project, w.Path("home/state/bed-down")} {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				info, _ := entry.Info()
				fmt.Fprintln(&lines, path, info.Size(), info.ModTime())
			}
			return nil
		})
	}
	return lines.String()
}

// Tmux runs a tmux command that must succeed.
func (w *World) Tmux(arguments ...string) string {
	w.Helper()
	return w.Exits(0, append([]string{"tmux", "-u"}, arguments...)...)
}

// Set sets a global tmux option.
func (w *World) Set(option, value string) {
	w.Helper()
	w.Tmux("set-option", "-g", option, value)
}

func (w *World) screens() string {
	var screens strings.Builder
	for pane := range strings.FieldsSeq(w.Run("tmux", "list-panes", "-a", "-F", "#{pane_id}").Stdout) {
		fmt.Fprintf(&screens, "\n--- pane %s\n%s", pane, w.Run("tmux", "capture-pane", "-p", "-t", pane).Stdout)
	}
	fmt.Fprintf(&screens, "\n--- attached client\n%s", w.Run("tmux", "-L", outer, "capture-pane", "-p").Stdout)
	return strings.Join(slices.DeleteFunc(strings.Split(screens.String(), "\n"), func(line string) bool { return line == "" }), "\n")
}
