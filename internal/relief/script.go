package relief

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/tmux"
)

const startingNote = "bed-down: starting the next session"

// Job control makes the client the terminal's foreground job, as it was under the user's shell.
const runClient = `set -m
trap : INT QUIT
bd_run() {
	cd -- "$1" || return
	shift
	"$@"
	bd_status=$?
	while [ "$bd_status" -gt 128 ] && case $(kill -l "$bd_status") in *STOP | *TSTP | *TTIN | *TTOU) ;; *) false ;; esac; do
		echo 'bed-down: exit this shell to go back to Claude Code.'
		"${SHELL:-/bin/sh}" -i
		fg >/dev/null
		bd_status=$?
	done
	return "$bd_status"
}
`

// berthScript starts the next session and then, for as long as "berth --exited"
// says that the last attempt failed, each fallback in turn.
func (p *Plan) berthScript(prompt string, fallbacks []claude.Launch) string {
	var script strings.Builder
	for _, entry := range claude.WithoutSessionMarks(p.environment) {
		if name, _, _ := strings.Cut(entry, "="); carriesOver(name) {
			// "command" keeps a read-only name from ending the script.
			fmt.Fprintf(&script, "command export %s 2>/dev/null\n", tmux.ShellWords(entry))
		}
	}
	fmt.Fprintf(&script, "export %s=%s$$\n%s", session.SeatVariable, tmux.ShellWords(seat.MarkPrefix(p.Seat.ID)), runClient)
	var attempts []string
	for i, launch := range slices.Concat([]claude.Launch{p.Next}, fallbacks) {
		command := tmux.ShellWords(append([]string{"bd_run", launch.Dir}, launch.Command(prompt)...)...)
		attempts = append(attempts, fmt.Sprintf(`{ %s; "$1" berth "$2" --exited "$?" --left %d; }`, command, len(fallbacks)-i))
		prompt = ""
	}
	script.WriteString(strings.Join(attempts, " &&\n"))
	if p.Request.NewWindow {
		script.WriteString(" && exit") // a window whose successor never started is of no use
	}
	fmt.Fprintf(&script, "\nunset %s", session.SeatVariable)
	return script.String()
}

// carriesOver reports whether a variable is the user's, and one that sh can set.
func carriesOver(name string) bool {
	notInNames := func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}
	return name != "" && name[0] > '9' && !strings.ContainsFunc(name, notInNames) &&
		!slices.Contains([]string{"TMUX", "TMUX_PANE", "PWD", "_", "IFS", "OPTIND", session.SeatVariable}, name)
}

// shellAfter returns the shell that the pane had, or else the user's.
func shellAfter(panePID int, environment proc.Environment) []string {
	arguments, _, _ := proc.Command(panePID)
	if len(arguments) > berthBootWords && arguments[3] == berthName {
		return arguments[berthBootWords:]
	}
	if isShell(arguments) {
		name, login := strings.CutPrefix(arguments[0], "-")
		if usual := environment.Get("SHELL"); filepath.Base(usual) == name {
			name = usual
		}
		if shell := append([]string{name}, arguments[1:]...); !login {
			return shell
		}
		return append([]string{name, "-l"}, arguments[1:]...)
	}
	return []string{cmp.Or(environment.Get("SHELL"), "/bin/sh"), "-l"}
}

// isShell reports whether a command line is an interactive shell, not one that runs a command or script.
func isShell(arguments []string) bool {
	shells := []string{"sh", "bash", "zsh", "fish", "dash", "ksh", "mksh", "tcsh", "csh", "nu", "elvish", "xonsh"}
	return len(arguments) > 0 && slices.Contains(shells, strings.TrimPrefix(filepath.Base(arguments[0]), "-")) &&
		!slices.ContainsFunc(arguments[1:], func(word string) bool { return !strings.HasPrefix(word, "-") })
}
