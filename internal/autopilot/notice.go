package autopilot

import (
	"fmt"
	"strings"

	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// stepNotice returns what to tell the model if it has just crossed a step.
func (h *hook) stepNotice() string {
	level := h.level()
	if !h.memory.crossed(theModel, h.live.Limits, level) {
		return ""
	}
	holder, err := seat.Of(&h.live)
	if err != nil {
		return ""
	}
	path := handoff.Path(&h.live, &holder, h.pane.Values)
	_ = handoff.Reserve(path, &h.live, &holder) // the model can make the folder itself
	switch {
	case level == gauge.Soon:
		return h.verdict() + "\nFinish the current step, take on nothing large, and start drafting your handoff in " + path + ".\n" + whatAHandoffIs()
	case h.inALoop(&holder):
		return h.verdict() + "\nThe sessions before you filled up within minutes too, so another would not help. " +
			"Keep your handoff in " + path + " current, do not bed down, and tell the user."
	case h.mode == config.AutoOn:
		return h.handoffOrder(path, "Then end your turn: a fresh session takes over by itself.")
	default:
		return h.handoffOrder(path, "Then run `bed-down now` and end your turn: a fresh session takes over.")
	}
}

func (h *hook) handoffOrder(path, then string) string {
	return h.verdict() + "\nStop at a safe point. Write your handoff to " + path + " now.\n" + whatAHandoffIs() + "\n" + then
}

func (h *hook) verdict() string {
	limits := h.live.Limits
	if h.level() > h.live.Level() {
		step := map[gauge.Scale]string{gauge.Ceiling: "BED-DOWN NOW", gauge.Hull: "Red"}[limits.Scale]
		return fmt.Sprintf("%s %s: your context has reached the point where the client compacts it.", transcript.OwnMark, step)
	}
	return fmt.Sprintf("%s %s: your context is at %s.", transcript.OwnMark, limits.LongStep(h.live.Reading.Tokens), figures(limits, h.live.Reading.Tokens))
}

// figures reads "171,204 of 200,000 tokens (85%)".
func figures(limits gauge.Limits, tokens int64) string {
	left := map[gauge.Scale]string{gauge.Hull: " left"}[limits.Scale]
	return fmt.Sprintf("%s of %s tokens (%d%%%s)", words.Grouped(tokens), words.Grouped(limits.Budget), limits.Figure(tokens), left)
}

func whatAHandoffIs() string {
	return "Its reader has none of your context. Say what to do next, not what happened: " + strings.Join(handoff.Headings(), "; ") + "."
}
