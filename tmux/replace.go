package tmux

import (
	"errors"
	"fmt"
	"strconv"
)

// ErrPaneChanged reports that a pane no longer runs the process it was listed with.
var ErrPaneChanged = errors.New("the pane now runs another process")

// Respawn hangs up on the pane's process and runs program with arguments in
// its place, without a shell. It does nothing if the pane has changed.
func (s Server) Respawn(pane Pane, program string, arguments ...string) error {
	if len(arguments) == 0 {
		program = ShellWords(program) // tmux gives a lone word to a shell
	}
	return s.ifUnchanged(pane, append(Command{"respawn-pane", "-k", "-t", pane.ID, "--", program}, arguments...))
}

// Kill closes the pane. It does nothing if the pane has changed.
func (s Server) Kill(pane Pane) error {
	return s.ifUnchanged(pane, Command{"kill-pane", "-t", pane.ID})
}

// ifUnchanged has the server compare and act in one step.
func (s Server) ifUnchanged(pane Pane, action Command) error {
	if !isPaneID(pane.ID) || pane.PID <= 0 {
		return fmt.Errorf("%w: %q", ErrNoPane, pane.ID)
	}
	unchanged := "#{==:#{pane_pid}," + strconv.Itoa(pane.PID) + "}"
	reply, err := s.Run(Command{"if-shell", "-F", "-t", pane.ID, unchanged, action.String(), "display-message -p changed"})
	if err == nil && reply != "" {
		return fmt.Errorf("%s: %w", pane.ID, ErrPaneChanged)
	}
	return err
}
