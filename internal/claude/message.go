package claude

import (
	"encoding/json"
	"fmt"
	"os"
	"syscall"
)

// Post writes a message to a session's socket. It wakes an idle session, keeps
// any draft, waits behind dialogs and runs no command. The socket never
// answers, so only the transcript shows that the message arrived.
func Post(socket, text string) error {
	line, err := json.Marshal(map[string]any{"type": "user", "message": map[string]string{"role": "user", "content": text}})
	if err != nil {
		return err
	}
	// Package net would slow the start of every command.
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return fmt.Errorf("opening a socket: %w", err)
	}
	syscall.CloseOnExec(fd)
	connection := os.NewFile(uintptr(fd), socket)
	defer connection.Close()
	_ = syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_SNDTIMEO, &syscall.Timeval{Sec: 5})
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}); err != nil {
		return fmt.Errorf("connecting to %s: %w", socket, err)
	}
	_, err = connection.Write(append(line, '\n'))
	return err
}
