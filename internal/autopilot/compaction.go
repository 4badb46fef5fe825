package autopilot

import (
	"fmt"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/gauge"
	"bed-down/internal/notify"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// beforeCompaction puts off an automatic compaction once, to leave time for a
// handoff. A second would risk a session that can neither compact nor go on.
func (h *hook) beforeCompaction() []byte {
	if !h.event.Automatic() {
		return nil
	}
	if h.live.Measured() && h.live.Level() < gauge.Now {
		h.adviseBudget()
	}
	if h.mayAct() && h.memory.first(compactionDue) {
		return h.event.Block("bed-down is having this session write a handoff instead")
	}
	return nil
}

func (h *hook) adviseBudget() {
	limits, tokens := h.live.Limits, h.live.Reading.Tokens
	choices, _ := transcript.ReadChoices(h.live.Transcript, h.live.Started())
	if !memoryOf("advice").first(disk.Key(choices.Model, fmt.Sprint(limits))) {
		return
	}
	nowAt := limits.Now
	if limits.Scale == gauge.Hull {
		nowAt = gauge.HullNowPercent
	}
	// NOW should come a tenth earlier than the compaction did, to leave room for the handoff.
	budget := max(tokens*90/nowAt/1000, 1) * 1000
	message := fmt.Sprintf("the client compacts %q at about %s tokens, before its ceiling; for this model, set %s to %s",
		h.live.Name, words.Rounded(tokens), config.Budget.Name, words.Rounded(budget))
	notify.Send(h.server, h.pane.Values, notify.New(notify.Advice, &h.live, message))
}
