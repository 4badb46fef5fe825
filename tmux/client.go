package tmux

import (
	"slices"
	"strings"
)

const messageMilliseconds = "4000"

// Message shows one line of text on the named client or, with no name, on
// every attached client.
func (s Server) Message(client, text string) error {
	clients, err := s.Query(Command{"list-clients", "-F"}, "client_name", "session_id")
	if err != nil {
		return err
	}
	show := Command{"display-message", "-d", messageMilliseconds}
	text = JobOutput(timeLiteral(text)) // it is expanded and then drawn, as a job's output is
	for _, attached := range clients {
		if client != "" && client != attached[0] {
			continue
		}
		// Before tmux 3.6 there is no -C, and panes stand still during a message.
		// In 3.2a, -c takes no name, and the session's latest client has to do.
		for _, target := range [][]string{{"-C", "-c", attached[0]}, {"-c", attached[0]}, {"-t", attached[1]}} {
			if _, err = s.Run(slices.Concat(show, target, Command{"--", text})); err == nil {
				break
			}
		}
	}
	return err
}

// Confirm asks a client a yes-or-no question and returns at once. On yes the
// server runs action, which must name its own target.
func (s Server) Confirm(client, question string, action Command) error {
	// From tmux 3.3 a prompt is drawn with styles, so no escape of these two works in every version.
	for strings.Contains(question, "##") || strings.Contains(question, "#[") {
		question = strings.NewReplacer("##", "# #", "#[", "# [").Replace(question)
	}
	ask := Command{"-t", client, "-p", timeLiteral(question), action.String()}
	_, err := s.Run(append(Command{"confirm-before", "-b"}, ask...))
	if err != nil && strings.Contains(err.Error(), "unknown") {
		// tmux 3.2a has no -b, and never waits.
		_, err = s.Run(append(Command{"confirm-before"}, ask...))
	}
	return err
}
