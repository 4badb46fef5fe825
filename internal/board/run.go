package board

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fault"
	"bed-down/internal/relief"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

// working says what is going on until work returns its own message.
func working(text string, work tea.Cmd) tea.Cmd {
	return tea.Sequence(send(notice{tui.CyanChip, "working", text, ""}), work)
}

// carryOut runs bed-down and returns its last word. Closing a popup hangs up on
// all in it and breaks its pipes, so the program gets a session and a file of its own.
func carryOut(arguments ...string) tea.Msg {
	program, err := tui.BedDown()
	if err != nil {
		return failure(err)
	}
	output, err := os.CreateTemp("", "bed-down-board-*")
	if err != nil {
		return failure(err)
	}
	defer output.Close()
	_ = os.Remove(output.Name())
	command := exec.Command(program, arguments...)
	command.Stdout, command.Stderr, command.SysProcAttr = output, output, &syscall.SysProcAttr{Setsid: true}
	err = command.Run()
	data, _ := io.ReadAll(io.NewSectionReader(output, 0, 64<<10))
	said := strings.TrimSpace(string(data))
	if err == nil {
		return notice{tui.GreenChip, "done", said[strings.LastIndexByte(said, '\n')+1:], ""}
	}
	_, complaint, _ := strings.Cut("\n"+said, "\nbed-down: ")
	cause, advice, _ := strings.Cut(complaint, "\n")
	if strings.Contains(cause, relief.ErrWithdrawn.Error()) {
		return nil // whatever withdrew it has said so
	}
	return failure(&fault.Error{Code: command.ProcessState.ExitCode(), Cause: errors.New(cmp.Or(cause, err.Error())), Advice: advice})
}

func failure(err error) notice {
	label := "failed"
	if fault.Code(err) == fault.ExitRefused {
		label = "refused"
	}
	return notice{tui.RedChip, label, err.Error(), strings.Replace(fault.Advice(err), ": bed-down ask", ": press a", 1)}
}

// jump moves a client to a pane and closes the board. With no client named, tmux picks it.
func jump(server tmux.Server, client, pane string) tea.Msg {
	show := tmux.Command{"switch-client", "-Z", "-t", pane}
	if client != "" {
		show = append(show, "-c", client)
	}
	if _, err := server.Run(show); err != nil {
		return failure(fault.Failed("%w", err).Advise("from outside tmux: tmux attach -t %s", pane))
	}
	return tea.Quit()
}
