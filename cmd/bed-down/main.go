// Command bed-down shows how full each Claude Code session is, and replaces a full one with a fresh one.
package main

import (
	"os"
	"path/filepath"
	"slices"

	"bed-down/internal/complete"
	"bed-down/internal/fault"
)

func main() {
	os.Exit(fault.Print(os.Stderr, run(os.Args[0], os.Args[1:])))
}

func run(program string, arguments []string) error {
	if len(arguments) > 0 && arguments[0] == complete.Command {
		return offer(withAlias(program, arguments[1:]))
	}
	arguments = withAlias(program, arguments)
	// Building kong's model costs more than all the work of the commands that run all day.
	if command := hotCommand(arguments); command != nil {
		return command.Run()
	}
	if len(arguments) > 0 && arguments[0] == "help" {
		arguments = append(arguments[1:], "--help")
	}
	if sibling, passed := siblingFor(arguments); sibling != "" {
		return becomeSibling(sibling, passed)
	}
	return parseAndRun(arguments)
}

// withAlias puts the command that the program's name stands for before its arguments.
func withAlias(program string, arguments []string) []string {
	switch filepath.Base(program) {
	case "ctx-check":
		return slices.Concat([]string{"check"}, arguments)
	case "wake-successor":
		return slices.Concat([]string{"successor"}, arguments)
	}
	return arguments
}

type runner interface{ Run() error }

// hotCommand recognises the usual spellings only. Any other goes to kong, and to the same code.
func hotCommand(arguments []string) runner {
	is := func(length int, start ...string) bool {
		return len(arguments) == length && slices.Equal(arguments[:len(start)], start) &&
			(length == len(start) || arguments[length-1] != "" && arguments[length-1][0] != '-')
	}
	switch {
	case is(1, "hook"):
		return &hookCommand{}
	case is(1, "tick"):
		return &tickCommand{}
	case is(3, "tick", "--client"):
		return &tickCommand{Client: arguments[2]}
	case is(1, "status"):
		return &statusCommand{}
	case is(3, "status", "--pane"):
		return &statusCommand{Pane: arguments[2]}
	case is(3, "status", "--transcript"):
		return &statusCommand{Transcript: arguments[2]}
	}
	return nil
}
