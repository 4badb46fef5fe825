package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/mattn/go-isatty"

	"bed-down/internal/fault"
	"bed-down/internal/fleet"
	"bed-down/tmux"
)

type wakeCommand struct {
	named
	Resume bool `help:"Bring back its last conversation in place of a fresh one."`
}

func (c *wakeCommand) Run(f fleet.Fleet) error {
	woken, err := f.Wake(c.Name, c.Resume)
	return sayState(c.Name, "awake", woken, err)
}

type sleepCommand struct{ named }

func (c *sleepCommand) Run(f fleet.Fleet) error {
	wasAwake, err := f.Sleep(c.Name)
	return sayState(c.Name, "asleep", wasAwake, err)
}

func sayState(name, state string, changed bool, err error) error {
	if err == nil && changed {
		say(name + " is " + state)
	} else if err == nil {
		say(name + " was already " + state)
	}
	return err
}

type attachCommand struct{ named }

func (c *attachCommand) Run(f fleet.Fleet) error {
	if os.Getenv("TMUX") == "" && !isatty.IsTerminal(os.Stdin.Fd()) {
		return fault.Usage("attach needs a terminal").Advise("to only wake it: bed-down fleet wake %s", c.Name)
	}
	socket, pane, err := f.Summon(c.Name)
	if err != nil {
		return err
	}
	return visit(tmux.Server{Socket: socket}, pane)
}

// visit moves the caller's tmux client to a pane, or makes this process a client.
func visit(server tmux.Server, pane string) error {
	if _, err := server.Run(tmux.Command{"select-window", "-t", pane}, tmux.Command{"select-pane", "-t", pane}); err != nil {
		return err
	}
	if socket, _, _ := strings.Cut(os.Getenv("TMUX"), ","); socket == server.Socket {
		_, err := server.Run(tmux.Command{"switch-client", "-t", pane})
		return err
	}
	// Server.Run keeps the terminal from tmux, and a client needs it.
	program, err := exec.LookPath("tmux")
	if err != nil {
		return err
	}
	return syscall.Exec(program, []string{"tmux", "-S", server.Socket, "attach-session", "-t", pane}, os.Environ())
}
