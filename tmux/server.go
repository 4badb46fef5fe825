// Package tmux runs tmux, parses its replies and escapes text for it.
// It works with tmux 3.2 and later.
package tmux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// A wedged server must not pile up callers behind it.
const replyTimeout = 10 * time.Second

// ErrNoServer reports that no tmux server is listening.
var ErrNoServer = errors.New("no tmux server is running")

// Server addresses one tmux server. The zero value is the server that a bare
// tmux command would reach.
type Server struct {
	Socket string
}

// Command is one tmux command and its arguments. Each word reaches tmux as it
// is; words that tmux expands as formats still need Literal.
type Command []string

// Run runs the commands in one call and returns what they printed, without
// the final newline. tmux stops at the first command that fails.
func (s Server) Run(commands ...Command) (string, error) {
	return s.RunWithInput("", commands...)
}

// RunWithInput is Run for commands that read "-", such as load-buffer.
func (s Server) RunWithInput(input string, commands ...Command) (string, error) {
	if len(commands) == 0 {
		return "", nil // bare tmux would start a session
	}
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	call := exec.CommandContext(ctx, "tmux", s.arguments(commands)...)
	call.Stdout, call.Stderr = &stdout, &stderr
	call.WaitDelay = time.Second // the server holds the client's pipes too
	if input != "" {
		call.Stdin = strings.NewReader(input)
	}
	err := call.Run()
	complaint := strings.TrimSpace(stderr.String())
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return strings.TrimSuffix(stdout.String(), "\n"), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("tmux %s: no reply in %s", commands[0][0], replyTimeout)
	case strings.HasPrefix(complaint, "no server running"), strings.HasPrefix(complaint, "error connecting to"):
		return "", ErrNoServer
	case complaint != "":
		return "", fmt.Errorf("tmux %s: %s", commands[0][0], complaint)
	default:
		return "", fmt.Errorf("tmux %s: %w", commands[0][0], err)
	}
}

// RunBatch runs any number of commands in one call, free of the limit of
// about 16 KB that tmux puts on a command line.
func (s Server) RunBatch(commands []Command) error {
	if len(commands) == 0 {
		return nil
	}
	var script strings.Builder
	for _, command := range commands {
		script.WriteString(command.String())
		script.WriteByte('\n')
	}
	_, err := s.RunWithInput(script.String(), Command{"source-file", "-"})
	return err
}

func (s Server) arguments(commands []Command) []string {
	arguments := []string{"-u"} // under LANG=C tmux would mangle non-ASCII output
	if s.Socket != "" {
		arguments = append(arguments, "-S", s.Socket)
	}
	for i, command := range commands {
		if i > 0 {
			arguments = append(arguments, ";")
		}
		for _, word := range command {
			if before, ends := strings.CutSuffix(word, ";"); ends {
				word = before + `\;` // a bare final ";" would end the command
			}
			arguments = append(arguments, word)
		}
	}
	return arguments
}
