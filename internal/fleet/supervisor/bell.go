package supervisor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/home"
)

// The bell is a named pipe that takes names of agents, one to a line. It only saves time: all work is found on disk.
func bellPath(root home.Root) string {
	return root.Path("run", "bell")
}

// Ring has the supervisor look at an agent, or with no name at everything, and starts one if none is running.
func Ring(root home.Root, name string) error {
	bell, err := syscall.Open(bellPath(root), syscall.O_WRONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return spawn(root)
	}
	defer syscall.Close(bell)
	if _, err := syscall.Write(bell, []byte(name+"\n")); errors.Is(err, syscall.EPIPE) {
		return spawn(root)
	}
	return nil // if the pipe is full, the next sweep finds the work
}

func listen(root home.Root) (*os.File, error) {
	if err := syscall.Mkfifo(bellPath(root), 0o600); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("making the pipe %s: %w", bellPath(root), err)
	}
	return os.OpenFile(bellPath(root), os.O_RDWR, 0) // as a writer too, it never reads an end
}

// spawn does not wait. Of several that start at once, all but one leave.
func spawn(root home.Root) error {
	program, err := home.Program()
	if err != nil {
		return err
	}
	const longestLog = 1 << 20
	path := root.Path("run", "serve.log")
	if disk.StampOf(path).Size > longestLog {
		_ = os.Rename(path, path+".old")
	}
	log, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("starting the supervisor: %w", err)
	}
	defer log.Close()
	serve := exec.Command(program, "serve", "--on-demand")
	serve.Env = slices.DeleteFunc(claude.WithoutSessionMarks(os.Environ()), func(entry string) bool { return strings.HasPrefix(entry, "TMUX_PANE=") })
	serve.Env = append(serve.Env, home.Variable+"="+string(root))
	serve.Dir, serve.Stdout, serve.Stderr, serve.SysProcAttr = "/", log, log, &syscall.SysProcAttr{Setsid: true}
	if err := serve.Start(); err != nil {
		return fmt.Errorf("starting the supervisor: %w", err)
	}
	go func() { _ = serve.Wait() }()
	return nil
}
