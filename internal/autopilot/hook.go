// Package autopilot tells sessions and people when a step is crossed, and beds sessions down unattended.
package autopilot

import (
	"io"
	"os"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/relief"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// hook is one event in a session that sits in a tmux pane.
type hook struct {
	event  claude.HookEvent
	memory memory
	server tmux.Server
	pane   tmux.Pane
	live   session.Session
	mode   string
}

// Hook handles one of the client's events and returns what to answer, which is
// usually nothing. Whatever goes wrong, the session must not notice.
func Hook(input io.Reader) []byte {
	event, err := claude.ReadHookEvent(input)
	if err != nil || os.Getenv("TMUX_PANE") == "" {
		return nil
	}
	h := &hook{event: event, memory: memoryOf(event.SessionID)}
	inSubagent := event.SubagentID != ""
	switch {
	case inSubagent && event.Name != claude.PostToolUse && event.Name != claude.Notification:
		return nil
	case event.Name == claude.PostToolUse && h.nothingToSay():
		return nil
	case event.Name == claude.SessionStart:
		h.begin()
	case event.Name == claude.Stop:
		session.NoteSchedules(event.SessionID, len(event.Schedules) > 0)
	}
	if !h.findSession() {
		return nil
	}
	switch event.Name {
	case claude.UserPromptSubmit, claude.PostToolUse:
		if inSubagent {
			h.watchSubagent()
			return nil
		}
		announceStep(h.server, h.pane.Values, &h.live)
		return h.tell(h.stepNotice(), h.memory.takeNotes())
	case claude.Stop, claude.StopFailure:
		return h.tell(h.turnEnded())
	case claude.PreCompact:
		return h.beforeCompaction()
	case claude.Notification:
		announceWaiting(h.server, h.pane.Values, &h.live)
	}
	return nil
}

// nothingToSay runs after every tool call, so it asks neither tmux nor the registry.
func (h *hook) nothingToSay() bool {
	turn, known := h.memory.turn()
	if !known || turn.Silent {
		return known
	}
	if id := h.event.SubagentID; id != "" {
		reading, _ := transcript.Read(claude.SubagentOf(h.event.Transcript, id).Transcript)
		return h.memory.knows(id, turn.Limits, turn.Limits.Level(reading.Tokens))
	}
	reading, _ := transcript.Read(h.event.Transcript)
	level := turn.Limits.Level(reading.Tokens)
	if h.memory.has(compactionDue) {
		level = gauge.Now
	}
	return h.memory.knows(theModel, turn.Limits, level) && !h.memory.hasNotes()
}

func (h *hook) begin() {
	if h.event.Compacted() {
		h.memory.forgetSteps()
	}
	if !h.event.Compacted() {
		session.NoteSchedules(h.event.SessionID, false)
	}
	if client, found := claude.HookingClient(); found {
		_ = session.Hint(client.Identity, h.event.SessionID, h.event.Transcript, h.event.Dir)
	}
	forgetOldSessions()
}

// findSession reports whether the event is from the pane's own session, unlike
// one from a nested claude -p, and whether that session is to be watched.
func (h *hook) findSession() bool {
	var err error
	if h.pane, err = relief.FindPane(h.server, os.Getenv("TMUX_PANE")); err == nil {
		h.live, err = session.InPane(h.pane)
	}
	if err == nil {
		err = h.live.Measure(h.pane.Values)
	}
	own := err == nil && h.live.ID == h.event.SessionID
	if own && h.event.Name == claude.SessionStart {
		_ = seat.Follow(&h.live)
	}
	h.mode = config.Values(h.pane.Values).AutoMode()
	watched := own && h.mode != config.AutoOff
	h.memory.keepTurn(turnSettings{Silent: !watched, Limits: h.live.Limits})
	return watched
}

// level is the session's, or NOW once the client has wanted to compact it.
func (h *hook) level() gauge.Level {
	if h.memory.has(compactionDue) {
		return gauge.Now
	}
	return h.live.Level()
}

func (h *hook) tell(texts ...string) []byte {
	text := strings.TrimSpace(strings.Join(texts, "\n"))
	if text == "" {
		return nil
	}
	return h.event.Tell(text)
}
