package main

import (
	"os"

	"bed-down/internal/complete"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run() error {
	script, err := complete.Script(c.Shell)
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return err
}

// offer prints the ways to finish the last of the words.
func offer(typed []string) error {
	if sibling, passed := siblingFor(typed); sibling != "" && len(typed) > 1 {
		return becomeSibling(sibling, append([]string{complete.Command}, passed...))
	}
	parser, err := newParser(&grammar{})
	if err != nil {
		return err
	}
	complete.Answer(os.Stdout, parser.Model.Node, append([]string{complete.Command}, typed...), liveValues)
	return nil
}

func liveValues(_, name string) (values []string) {
	if name != "pane" && name != "name" {
		return nil
	}
	panes, _ := tmux.Server{}.Panes()
	sessions, _ := session.Live(panes)
	for _, live := range sessions {
		if value := map[string]string{"pane": live.Pane, "name": live.Name}[name]; value != "" {
			values = append(values, words.OneLine(value))
		}
	}
	return values
}
