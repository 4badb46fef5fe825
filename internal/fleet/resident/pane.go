package resident

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/proc"
	"bed-down/internal/relief"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// sessionOption marks the agent's tmux session, which outlives its pane if a person opened windows there.
const sessionOption = "@bed_down_fleet"

var paneFacts = []string{relief.AgentOption, sessionOption, "session_name", "pane_dead", "socket_path"}

// command is all that an agent's pane ever runs.
func (k *keeper) command() ([]string, error) {
	program, err := home.Program()
	return []string{program, "client", k.Path()}, err
}

// open gives the agent a pane, or gives up its place.
func (k *keeper) open() error {
	err := k.openPane()
	if err != nil {
		err = k.openPane() // the server may have been on its way out, after its last session was put to sleep
	}
	if err != nil {
		k.Opening = false
		return errors.Join(err, k.save())
	}
	return nil
}

// openPane takes a pane that a killed supervisor left as it is.
func (k *keeper) openPane() error {
	server := tmux.Server{}
	panes, err := server.Panes(paneFacts...)
	if err != nil && !errors.Is(err, tmux.ErrNoServer) && !strings.Contains(err.Error(), "no current") {
		return err
	}
	hasSession := false
	for _, pane := range panes {
		switch own := pane.Values[relief.AgentOption] == k.Path(); {
		case own && pane.Values["pane_dead"] == "1":
			_, _ = server.Run(tmux.Command{"kill-pane", "-t", pane.ID})
		case own:
			return k.adopt(pane)
		case pane.Values["session_name"] != k.Session():
		case pane.Values[sessionOption] != k.Path():
			return fmt.Errorf("another tmux session is named %s; rename that one", k.Session())
		default:
			hasSession = true
		}
	}
	command, err := k.command()
	if err != nil {
		return err
	}
	target := "=" + k.Session() + ":"
	create := tmux.Command{"new-session", "-d", "-s", k.Session(), "-x", "160", "-y", "48"}
	if hasSession {
		create = tmux.Command{"new-window", "-t", target}
	}
	id, err := server.Run(
		slices.Concat(create, []string{"-n", k.Session(), "-c", tmux.Literal(k.Path()), "-P", "-F", "#{pane_id}", "--"}, command),
		// A dead pane still shows why its client failed.
		tmux.Command{"set-option", "-p", "-t", target, "remain-on-exit", "on"},
		tmux.Command{"set-option", "-p", "-t", target, relief.AgentOption, k.Path()},
		tmux.Command{"set-option", "-t", target, sessionOption, k.Path()},
		tmux.Command{"set-option", "-t", target, "destroy-unattached", "off"})
	if err != nil {
		return err
	}
	pane, err := server.Pane(strings.TrimSpace(id), paneFacts...)
	if err != nil {
		return err
	}
	return k.adopt(pane)
}

func (k *keeper) adopt(pane tmux.Pane) error {
	process, _ := proc.Get(pane.PID) // if it has already gone, the next step finds that out
	process.PID = pane.PID
	k.Opening = false
	k.Pane = &place{Socket: pane.Values["socket_path"], ID: pane.ID, Process: process.Identity, Since: time.Now()}
	return k.save()
}

// bury clears away the pane of a client that has gone unasked.
func (k *keeper) bury() error {
	was := k.Pane
	pane, err := was.server().Pane(was.ID, paneFacts...)
	reason := "its tmux session was closed"
	if err == nil && pane.Values[relief.AgentOption] == k.Path() {
		if pane.Values["pane_dead"] != "1" && pane.PID != was.Process.PID {
			return k.adopt(pane) // a relief has respawned it
		}
		if reason = "its client exited"; !was.Ready {
			reason = "it did not start: " + k.lastWords()
		}
		_, _ = was.server().Run(tmux.Command{"kill-pane", "-t", was.ID})
	}
	k.vacate()
	if was.Ready && !k.hasWork() {
		return errors.Join(k.log(channel.Sleep, reason), k.save())
	}
	return k.setBack(reason)
}

// dismiss ends the client on purpose. The caller saves.
func (k *keeper) dismiss() error {
	if err := relief.Dismiss(k.Pane.server(), k.Pane.pane(), k.Pane.Process); err != nil {
		return err
	}
	k.vacate()
	return nil
}

// dismissToResume is dismiss for a client whose conversation the next one takes up.
func (k *keeper) dismissToResume(live *session.Session) error {
	err := k.dismiss()
	if err == nil && k.Conversation == live.ID {
		k.Resume = live.ID
	}
	return err
}

func (k *keeper) vacate() {
	k.Pane, k.Resume, k.Measured, k.Asked = nil, "", 0, 0
	_ = os.Remove(k.Run(reliefRequestFile))
	_ = os.RemoveAll(k.Run(connectedDir))
	_ = os.RemoveAll(rules.TempDir(k.Agent, ""))
}

// lastWords returns the end of what the pane shows.
func (k *keeper) lastWords() string {
	screen, _ := k.Pane.server().Run(tmux.Command{"capture-pane", "-p", "-J", "-S", "-20", "-t", k.Pane.ID})
	var lines []string
	for line := range strings.Lines(screen) {
		if line = strings.Trim(line, " ─\n"); line != "" && !strings.HasPrefix(line, "Pane is dead") {
			lines = append(lines, strings.TrimPrefix(line, "bed-down: "))
		}
	}
	return cmp.Or(words.Clip(words.OneLine(strings.Join(lines[max(len(lines)-6, 0):], " ")), 400), "it showed nothing")
}

// attached reports whether a person is looking at the agent's session. When in doubt, one is.
func (k *keeper) attached() bool {
	pane, err := k.Pane.server().Pane(k.Pane.ID, "session_attached", "window_active_clients")
	return err != nil || pane.Values["session_attached"] != "0" || cmp.Or(pane.Values["window_active_clients"], "0") != "0"
}
