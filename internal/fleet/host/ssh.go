package host

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/words"
)

const (
	keptAtEachEnd  = 16 << 10
	longestCommand = 64 << 10
	usualTimeout   = 2 * time.Minute
)

// run runs a command on the agent's host. Nothing runs that could not be logged first.
// A command that fails is not an error of the tool, since the client cuts those short.
func run(ctx context.Context, a agent.Agent, asked runInput) (string, error) {
	if strings.TrimSpace(asked.Command) == "" || len(asked.Command) > longestCommand {
		return "", errors.New("the command must have from 1 byte to 64 KiB")
	}
	charter, err := rules.Load(a)
	if err != nil {
		return "", err
	}
	settings, err := agent.LoadSettings(a.Root)
	if err != nil {
		return "", err
	}
	limit := usualTimeout
	if asked.Seconds > 0 {
		limit = time.Duration(min(asked.Seconds, 1<<30)) * time.Second
	}
	limit = min(limit, settings.CommandTimeout.Value())
	id := inbox.NewID()
	if err := channel.Append(a, channel.Event{Event: channel.Command, ID: id, Text: asked.Command}); err != nil {
		return "", fmt.Errorf("nothing was run: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var printed bounded
	ssh := sshCommand(ctx, charter.SSH, asked.Command)
	ssh.Stdout, ssh.Stderr = &printed, &printed
	err = ssh.Run()
	exit := channel.Event{Event: channel.Exit, ID: id}
	switch {
	case ctx.Err() != nil:
		exit.Text = "ssh was ended at the time limit of " + words.Span(limit) + "; the command may still be running on the host"
		if errors.Is(ctx.Err(), context.Canceled) {
			exit.Text = "ssh was cancelled; the command may still be running on the host"
		}
	case ssh.ProcessState == nil:
		exit.Text = "ssh did not start: " + err.Error()
	default:
		exit.Status = new(ssh.ProcessState.ExitCode())
	}
	_ = channel.Append(a, exit) // the command has run, so the agent must hear of it in any case
	if exit.Status == nil {
		return printed.String() + "\n[" + exit.Text + "]", nil
	}
	return fmt.Sprintf("%s\n[exit status %d]", printed.String(), *exit.Status), nil
}

func sshCommand(ctx context.Context, target, command string) *exec.Cmd {
	ssh := exec.CommandContext(ctx, "ssh", "-T", "-a", "-x", "-o", "BatchMode=yes", "-o", "ClearAllForwardings=yes",
		"-o", "PermitLocalCommand=no", "-o", "StrictHostKeyChecking=yes", "-o", "ConnectTimeout=10", "--", target, command)
	ssh.Dir = "/" // a relative path in the ssh config must not lead into the agent's folder
	ssh.SysProcAttr, ssh.WaitDelay = &syscall.SysProcAttr{Setsid: true}, time.Second
	ssh.Cancel = func() error { return syscall.Kill(-ssh.Process.Pid, syscall.SIGKILL) } // with any ProxyCommand
	return ssh
}

// bounded keeps the start and the end of any amount of output.
type bounded struct {
	head, tail []byte
	dropped    int64
}

func (b *bounded) Write(data []byte) (int, error) {
	room := min(keptAtEachEnd-len(b.head), len(data))
	b.head, b.tail = append(b.head, data[:room]...), append(b.tail, data[room:]...)
	if excess := len(b.tail) - keptAtEachEnd; excess > 0 {
		b.tail, b.dropped = b.tail[:copy(b.tail, b.tail[excess:])], b.dropped+int64(excess)
	}
	return len(data), nil
}

func (b *bounded) String() string {
	gap := ""
	if b.dropped > 0 {
		gap = "\n[" + words.Grouped(b.dropped) + " bytes left out]\n"
	}
	return strings.ToValidUTF8(string(b.head)+gap+string(b.tail), "\ufffd")
}
