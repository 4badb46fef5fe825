package autopilot

import (
	"fmt"
	"slices"
	"strconv"

	"bed-down/internal/config"
	"bed-down/internal/notify"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// Announce tells the person of what a tick found, so that they hear of it without the plugin too.
func Announce(server tmux.Server, finding *session.Finding) {
	live := &finding.Session
	if !finding.Changed {
		return
	}
	memory := memoryOf(live.ID)
	if live.Reading.State == transcript.Compacted {
		memory.forgetSteps()
	}
	if memory.knows(thePerson, live.Limits, live.Level()) && live.Activity != session.Waiting {
		return
	}
	pane, err := server.Pane(finding.Pane.ID, config.Auto.Name, config.Notify.Name)
	if err != nil || config.Values(pane.Values).AutoMode() == config.AutoOff {
		return
	}
	announceStep(server, pane.Values, live)
	// A dialog in the pane that someone is looking at may be one that they opened.
	watched, _ := server.Query(tmux.Command{"list-clients", "-F"}, "pane_id")
	if !slices.Contains(slices.Concat(watched...), pane.ID) {
		announceWaiting(server, pane.Values, live)
	}
}

func announceStep(server tmux.Server, options config.Values, live *session.Session) {
	if tokens := live.Reading.Tokens; memoryOf(live.ID).crossed(thePerson, live.Limits, live.Level()) {
		message := fmt.Sprintf("%q in pane %s is at %s: %s", live.Name, live.Pane, figures(live.Limits, tokens), live.Limits.LongStep(tokens))
		notify.Send(server, options, notify.New(notify.Step, live, message))
	}
}

func announceWaiting(server tmux.Server, options config.Values, live *session.Session) {
	if live.Activity == session.Waiting && memoryOf(live.ID).first("waiting-"+strconv.FormatInt(live.Entry.StatusSince, 10)) {
		notify.Send(server, options, notify.New(notify.NeedsYou, live, fmt.Sprintf("%q in pane %s is waiting for you", live.Name, live.Pane)))
	}
}
