package autopilot

import (
	"fmt"
	"path/filepath"

	"bed-down/internal/claude"
	"bed-down/internal/gauge"
	"bed-down/internal/handoff"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// watchSubagent runs on a subagent's own events. All it ever does is tell the parent.
func (h *hook) watchSubagent() {
	subagent, limits := claude.SubagentOf(h.event.Transcript, h.event.SubagentID), h.live.Limits
	reading, _ := transcript.Read(subagent.Transcript)
	level := limits.Level(reading.Tokens)
	if !h.memory.crossed(subagent.ID, limits, level) {
		return
	}
	folder := filepath.Join(h.live.Dir, handoff.Folder)
	_ = handoff.MakeFolder(folder) // the subagent can make it itself
	when := map[gauge.Level]string{gauge.Soon: "If it has much left to do, relieve it", gauge.Now: "If it is still working, relieve it now"}[level]
	note := fmt.Sprintf("%s Your subagent %q (%s) is at %s: %s. %s: have it write a brief to %s, "+
		"start a replacement on that file, then stand the first one down.",
		transcript.OwnMark, words.OneLine(subagent.Name), subagent.ID, figures(limits, reading.Tokens), limits.LongStep(reading.Tokens),
		when, filepath.Join(folder, "brief-"+subagent.ID+".md"))
	// A parent that is only waiting for its subagents has no hook coming until it is too late.
	if h.live.Activity == session.Background && h.event.Mode != claude.ModeBypass && claude.Post(h.live.Entry.Socket, note) == nil {
		return
	}
	h.memory.leaveNote(subagent.ID, note)
}
