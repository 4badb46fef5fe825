// Package talk enters text into a live session without answering a dialog or sending a draft.
package talk

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/tmux"
)

const echoTimeout = 3 * time.Second

// ErrNotListening reports that nothing was typed, because the pane is not at its prompt.
var ErrNotListening = errors.New("the session is not at its prompt")

// Look reads the client's screen.
func Look(server tmux.Server, pane string) claude.Screen {
	capture, _ := server.Run(tmux.Command{"capture-pane", "-p", "-e", "-t", pane})
	return claude.ReadScreen(capture)
}

// Send gives a session one line that must not start with "/" or "!". It uses
// the session's socket where that delivers, and else types when the session is idle.
func Send(server tmux.Server, pane tmux.Pane, live *session.Session, line string) error {
	// In bypass mode the client holds socket messages for approval.
	if live.Entry.Socket != "" && Look(server, pane.ID).Mode != claude.ModeBypass && claude.Post(live.Entry.Socket, line) == nil {
		return nil
	}
	if live.Activity == session.Busy {
		return ErrNotListening // a dialog could open between the paste and the Enter
	}
	return Type(server, pane, line)
}

// Type enters one short line at the prompt. A draft is stashed first, and the client puts it back.
func Type(server tmux.Server, pane tmux.Pane, line string) error {
	screen, listening := atPrompt(server, pane)
	if !listening || screen.Stashed && screen.Draft != "" { // a second stash would replace the first
		return ErrNotListening
	}
	boxHolds := func(text string) bool {
		holds := false
		poll.Until(echoTimeout, func() bool {
			screen, listening := atPrompt(server, pane)
			_, gone := proc.Get(pane.PID)
			holds = listening && withoutSpace(screen.Draft) == withoutSpace(text)
			return holds || gone != nil
		})
		return holds
	}
	if screen.Draft != "" {
		if _, err := server.Run(tmux.Command{"send-keys", "-t", pane.ID, "C-s"}); err != nil || !boxHolds("") {
			return fmt.Errorf("%w: its draft could not be put aside", ErrNotListening)
		}
	}
	buffer := "bed-down-" + strconv.Itoa(os.Getpid()) + pane.ID
	paste, drop := tmux.Command{"paste-buffer", "-dp", "-b", buffer, "-t", pane.ID}, tmux.Command{"delete-buffer", "-b", buffer}
	_, err := server.RunWithInput(line+" ", // a final backslash would eat the Enter
		tmux.Command{"load-buffer", "-b", buffer, "-"},
		// A paste into a pane whose process has just died crashes the server of tmux 3.3a.
		tmux.Command{"if-shell", "-F", "-t", pane.ID, "#{pane_dead}", drop.String(), paste.String()})
	if err != nil {
		return err
	}
	if !boxHolds(line) {
		return errors.New("the prompt box changed while bed-down typed, so nothing was sent")
	}
	_, err = server.Run(tmux.Command{"send-keys", "-t", pane.ID, "Enter"})
	return err
}

// Listening reports whether Type would type right now.
func Listening(server tmux.Server, pane tmux.Pane) bool {
	_, listening := atPrompt(server, pane)
	return listening
}

// Resubmit presses Enter if the box still holds a line from Type and nothing else,
// as it does when a client that was starting has lost the key.
func Resubmit(server tmux.Server, pane tmux.Pane, line string) {
	if screen, listening := atPrompt(server, pane); listening && withoutSpace(screen.Draft) == withoutSpace(line) {
		_, _ = server.Run(tmux.Command{"send-keys", "-t", pane.ID, "Enter"})
	}
}

func atPrompt(server tmux.Server, pane tmux.Pane) (claude.Screen, bool) {
	now, err := server.Pane(pane.ID, "pane_in_mode", "pane_synchronized")
	if err != nil || now.PID != pane.PID || now.Values["pane_in_mode"] == "1" || now.Values["pane_synchronized"] == "1" {
		return claude.Screen{}, false // keys would go to copy mode, or to other panes too
	}
	screen := Look(server, pane.ID)
	live, err := session.InPane(pane)
	return screen, err == nil && screen.AtPrompt && live.Activity != session.Waiting && live.Client.InForeground()
}

// withoutSpace undoes the box's wrapping.
func withoutSpace(text string) string {
	return strings.Join(strings.Fields(text), "")
}
