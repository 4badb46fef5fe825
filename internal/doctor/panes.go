package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const driftFix = "this client's formats have changed: update bed-down, or go back to Claude Code " + claude.TestedVersion

func (f *Findings) checkPanes(server tmux.Server) {
	panes, err := server.Panes(append(config.Names(config.All()), "pane_current_command")...)
	if err != nil {
		f.problem("panes", err.Error(), "run this again")
	}
	var reported []string
	for _, pane := range panes {
		for _, err := range config.Values(pane.Values).Problems() {
			if !slices.Contains(reported, err.Error()) {
				reported = append(reported, err.Error())
				f.problem("options", err.Error(), "correct it in tmux.conf; it applies to pane "+pane.ID)
			}
		}
		f.checkPane(server, pane)
	}
}

func (f *Findings) checkPane(server tmux.Server, pane tmux.Pane) {
	topic, command := "pane "+pane.ID, pane.Values["pane_current_command"]
	live, err := session.InPane(pane)
	switch {
	case errors.Is(err, session.ErrNone) && slices.Contains([]string{"ssh", "mosh-client", "docker", "podman", "kubectl", "tmux"}, command):
		f.note(topic, "runs "+command+", and a session behind that cannot be seen from here", "run tmux and bed-down on that side")
		return
	case errors.Is(err, session.ErrNone):
		f.ok(topic, "runs %s, not Claude Code", command)
		return
	case errors.Is(err, claude.ErrUnknownFormat):
		f.problem(topic, err.Error(), driftFix)
		return
	case err != nil:
		f.problem(topic, err.Error(), "answer any dialog there; for a client with no registry: bed-down claude install")
		return
	}
	if err := live.Measure(nil); err != nil {
		f.problem(topic, err.Error(), "correct it, and start the session again")
	}
	if err := transcript.CheckFormat(live.Transcript); err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.problem(topic, live.Transcript+": "+err.Error(), driftFix)
		return
	}
	f.ok(topic, "%s", describeMatch(&live))
	known := []string{"", claude.StatusIdle, claude.StatusBusy, claude.StatusShell, claude.StatusWaiting}
	if !slices.Contains(known, live.Entry.Status) {
		f.problem(topic, fmt.Sprintf("its status %q is unknown, and counts as busy", live.Entry.Status), driftFix)
	} else if live.Activity == session.Idle && talk.Look(server, pane.ID).Mode == "" {
		f.note(topic, "its footer cannot be read, so a successor gets the mode of its last prompt", "if it is at its prompt, update bed-down")
	}
}

func describeMatch(live *session.Session) string {
	way := "by the registry in " + string(live.Config)
	switch {
	case live.Entry.JobID != "":
		way += ", through background job " + live.Entry.JobID
	case live.Entry.Version == "":
		way = "by the plugin's hook"
	}
	size := string(live.Reading.State)
	if live.Measured() {
		size = words.Grouped(live.Reading.Tokens) + " tokens"
	}
	return fmt.Sprintf("%q, %s, %s: process %d, matched %s to %s", live.Name, live.Activity, size, live.Client.PID, way, live.Transcript)
}
