// Package loader wires bed-down into a tmux server and takes it out again.
package loader

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bed-down/internal/status"
	"bed-down/tmux"
)

// What the loader publishes.
const (
	// CommandOption is bed-down's path, quoted for a shell.
	CommandOption = "@bed_down_command"
	changesOption = "@bed_down_changes"
)

const (
	statusRight = "status-right"
	rightLength = "status-right-length"
	interval    = "status-interval"

	// The condition hides all that the job could put in the bar, tmux's own "not ready" included.
	tickJob    = "#{?#(exec #{" + CommandOption + "} tick --client #{client_pid} 2>/dev/null),,}"
	ownSegment = "#{?" + status.PaneOption + ",#{" + status.PaneOption + "} ,}"

	// Room for the longest of the default segments and a space.
	segmentWidth = 18
)

// change is an option as the user had it and as the loader left it.
type change struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type changeLog struct {
	Version int               `json:"version"`
	Options map[string]change `json:"options"`
}

// Load binds the keys and fills the placeholders. It can be repeated at any time.
func Load(server tmux.Server, self string) error {
	now, err := readOptions(server)
	if err != nil {
		return err
	}
	original := withoutChanges(now)
	wanted := withBar(original)
	log := changeLog{Version: 1, Options: map[string]change{}}
	for name, value := range wanted {
		if value != original[name] {
			log.Options[name] = change{original[name], value}
		}
	}
	encoded, err := json.Marshal(log)
	if err != nil {
		return err
	}
	wanted[changesOption], wanted[CommandOption] = string(encoded), tmux.ShellWords(self)
	bindings, err := keyChanges(server, now, true)
	if err != nil {
		return err
	}
	return server.RunBatch(append(differences(now, wanted), bindings...))
}

// Unload leaves tmux as it was before Load, but for what the user has changed since.
func Unload(server tmux.Server) error {
	now, err := readOptions(server)
	if err != nil {
		return err
	}
	commands, err := keyChanges(server, now, false)
	if err != nil {
		return err
	}
	commands = append(commands, differences(now, withoutChanges(now))...)
	for _, name := range []string{changesOption, CommandOption, status.AllOption} {
		commands = append(commands, tmux.Command{"set-option", "-gqu", name})
	}
	panes, err := server.Panes()
	for _, pane := range panes {
		commands = append(commands,
			tmux.Command{"set-option", "-pqu", "-t", pane.ID, status.PaneOption},
			tmux.Command{"set-option", "-pqu", "-t", pane.ID, "@bed_down_seat"},
			tmux.Command{"set-option", "-wqu", "-t", pane.Window, status.WindowOption})
	}
	if err != nil {
		return err
	}
	return server.RunBatch(commands)
}

// withoutChanges returns the options as the user has them.
func withoutChanges(now map[string]string) map[string]string {
	original := maps.Clone(now)
	var log changeLog
	_ = json.Unmarshal([]byte(now[changesOption]), &log) // there is none before the first load
	for name, change := range log.Options {
		if now[name] == change.To {
			original[name] = change.From
		}
	}
	// Another plugin may have edited the line since.
	original[statusRight] = strings.NewReplacer(tickJob, "", ownSegment, "").Replace(original[statusRight])
	return original
}

// Wiring is how a status line stands with bed-down.
type Wiring struct {
	Ticks    bool // status-right runs the tick
	Unfilled bool // a placeholder was set after the last load
	Shown    bool // some option shows a segment
}

// Inspect looks at the global options, and at a session's own status-right.
func Inspect(server tmux.Server, sessionsRight string) (Wiring, error) {
	options, err := readOptions(server)
	options[statusRight] = sessionsRight
	wiring := Wiring{Ticks: strings.Contains(sessionsRight, tickJob) || strings.Contains(sessionsRight, "bed-down tick")}
	for name, value := range options {
		if !strings.HasPrefix(name, "@bed_down") {
			wiring.Unfilled = wiring.Unfilled || strings.Contains(value, "#{bed_down")
			wiring.Shown = wiring.Shown || showsSegment(value)
		}
	}
	return wiring, err
}

func showsSegment(format string) bool {
	return strings.Contains(strings.ReplaceAll(format, tickJob, ""), status.PaneOption) || strings.Contains(format, "bed-down status")
}

func withBar(original map[string]string) map[string]string {
	wanted := maps.Clone(original)
	placeholders := strings.NewReplacer(
		"#{bed_down}", "#{"+status.PaneOption+"}",
		"#{bed_down_window}", "#{"+status.WindowOption+"}",
		"#{bed_down_all}", "#{"+status.AllOption+"}")
	placed := false
	for name, value := range original {
		if !strings.HasPrefix(name, "@bed_down") {
			wanted[name] = placeholders.Replace(value)
			placed = placed || showsSegment(wanted[name])
		}
	}
	if !placed {
		wanted[statusRight] = ownSegment + wanted[statusRight]
	}
	// A length of 0 is no limit; one that the user chose for their own placeholder stays.
	length, _ := strconv.Atoi(original[rightLength])
	if length > 0 && (!placed || length == 40 && strings.Contains(wanted[statusRight], status.PaneOption)) {
		wanted[rightLength] = strconv.Itoa(length + segmentWidth*strings.Count(wanted[statusRight], "#{"+status.PaneOption))
	}
	wanted[statusRight] = tickJob + wanted[statusRight]
	if original[interval] == "15" {
		wanted[interval] = "5"
	}
	return wanted
}

func differences(now, wanted map[string]string) []tmux.Command {
	var commands []tmux.Command
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] != now[name] {
			commands = append(commands, tmux.Command{"set-option", "-g", "--", name, wanted[name]})
		}
	}
	return commands
}
