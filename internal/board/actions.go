package board

import (
	"cmp"
	"errors"
	"os/exec"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fault"
	"bed-down/internal/keys"
	"bed-down/internal/relief"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

func (*sessions) help() ([]tui.Key, []string) {
	note := func(column, text string) string { return tui.Bold.On(tui.Fit(column, 14)) + text }
	return []tui.Key{
			{Name: "enter", Hint: "jump", Help: "Jump to the pane; also a double click"},
			{Name: "b", Hint: "bed down", Help: "Bed down: a fresh session takes over from the handoff"},
			{Name: "a", Hint: "ask", Help: "Ask for the handoff, then bed down; again to cancel"},
			{Name: "v", Hint: "handoff", Help: "View the handoff"},
			{Name: "z", Hint: "undo", Help: "Undo the last bed-down"},
			{Name: "w", Hint: "successor", Help: "Wake a successor in a new window"},
			{Name: "p", Hint: "preview", Help: "Preview the pane's screen or the handoff"},
			{Name: "space", Help: "Unfold or fold the finished subagents"},
		}, []string{
			note("LEFT", "Time to the ceiling at the last 15 minutes' rate"),
			note("HANDOFF", "Time since the handoff was saved"),
			note("WIN", "Which of today's context windows this is for the seat"),
		}
}

func (s *sessions) press(key, chosen string) tea.Cmd {
	e, _ := s.find(chosen)
	if e == nil {
		return nil
	}
	request := relief.Request{Pane: e.Pane.ID}
	if e.Session.Activity != session.Ended {
		request.SessionID = e.Session.ID
	}
	offer := keys.Relieve
	switch key {
	case "enter":
		return func() tea.Msg { return jump(s.server, s.client, request.Pane) }
	case "v", "V":
		return viewHandoff(e)
	case "p":
		s.swapped = !s.swapped
		return nil
	case "space":
		s.unfolded[e.Pane.ID] = !s.unfolded[e.Pane.ID]
		return nil
	case "b", "B":
	case "a":
		offer = keys.Ask
	case "w", "W":
		request.NewWindow = true
	case "z", "Z":
		offer, request.Undo = keys.Undo, true
	default:
		return nil
	}
	if chosen != e.Pane.ID {
		return send(failure(fault.Refused("a subagent ends with its session").Advise("choose the row of %s", e.name())))
	}
	return func() tea.Msg { return s.propose(request, offer) }
}

// propose runs the guards, and returns the question or the refusal.
func (s *sessions) propose(request relief.Request, offerFor func(*relief.Plan) (keys.Offer, error)) tea.Msg {
	plan, err := relief.Inspect(s.server, request)
	if err != nil {
		return failure(err)
	}
	offer, pending := keys.Cancel(plan)
	if !pending || request.Undo {
		if offer, err = offerFor(plan); err != nil {
			return failure(err)
		}
	}
	return question{offer.Question, working("This goes on if you close the board.", func() tea.Msg {
		defer s.dismissMessage()
		time.AfterFunc(time.Second/2, s.dismissMessage) // ask has one at its start too
		return carryOut(offer.Arguments...)
	})}
}

// dismissMessage ends the command's tmux message, which is meant for when the board
// has been closed: tmux draws nothing else while one shows, and the board says the same.
func (s *sessions) dismissMessage() {
	_, _ = s.server.Run(tmux.Command{"display-message", "-d", "1", ""})
}

// viewHandoff lends the screen to the viewer, since a popup cannot open another.
func viewHandoff(e *entry) tea.Cmd {
	program, err := tui.BedDown()
	if err = cmp.Or(e.Err, err); err != nil {
		return send(failure(err))
	}
	var complaint strings.Builder
	viewer := exec.Command(program, "view", "--pane", e.Pane.ID)
	viewer.Stderr = &complaint
	return tea.ExecProcess(viewer, func(err error) tea.Msg {
		if err == nil {
			return nil
		}
		cause, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "bed-down: "), "\n")
		return failure(errors.New(cmp.Or(cause, err.Error())))
	})
}
