package main

import (
	"os"
	"path/filepath"
	"syscall"

	"bed-down/internal/fault"
)

// siblingCommand stands in the help for a command that another program runs,
// so that its heavy libraries stay out of this one.
type siblingCommand struct{}

// siblingFor returns the program that runs a command line and its arguments, or nothing.
func siblingFor(arguments []string) (string, []string) {
	switch {
	case len(arguments) == 0:
	case arguments[0] == "board", arguments[0] == "view", arguments[0] == "fleet":
		return "bed-down-" + arguments[0], arguments[1:]
	}
	return "", nil
}

// selfPath returns the real file of this program, whichever link it was run by.
func selfPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(self)
}

func becomeSibling(name string, arguments []string) error {
	self, err := selfPath()
	if err != nil {
		return err
	}
	path := filepath.Join(filepath.Dir(self), name)
	err = syscall.Exec(path, append([]string{path}, arguments...), os.Environ())
	return fault.Failed("running %s: %w", path, err).Advise("it belongs beside bed-down; in a checkout, run: make build")
}
