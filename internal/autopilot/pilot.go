package autopilot

import (
	"fmt"
	"slices"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/gauge"
	"bed-down/internal/guard"
	"bed-down/internal/handoff"
	"bed-down/internal/notify"
	"bed-down/internal/poll"
	"bed-down/internal/relief"
	"bed-down/internal/seat"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const (
	// Successors that fill up faster than this, this many in a row, are going round in a loop.
	shortLife      = 10 * time.Minute
	shortLivesSeen = 3

	// The transcript can be this far behind a hook.
	catchUp = 600 * time.Millisecond
)

// turnEnded relieves a full session or asks for its handoff. It returns what to tell the model, which forces one more turn.
func (h *hook) turnEnded() string {
	if h.event.Name == claude.Stop {
		poll.Until(catchUp, func() bool { return transcript.Answered(h.live.Transcript) })
	}
	if reading, err := transcript.Read(h.live.Transcript); err == nil {
		h.live.Reading = reading
	}
	announceStep(h.server, h.pane.Values, &h.live)
	if h.level() < gauge.Now || !h.mayAct() {
		return ""
	}
	// The job that started this very session may still be winding up, and is no reason to wait.
	if job, pending := relief.Pending(h.pane); pending && job.Request.SessionID == h.live.ID {
		return ""
	}
	stopBackground, _ := config.Values(h.pane.Values).Switch(config.AutoStopBackground)
	if h.event.HasBackgroundWork() && !stopBackground {
		h.needsPerson("background", "it has work running in the background; prefix B can stop that and bed it down")
		return ""
	}
	plan, err := relief.Inspect(h.server, relief.Request{
		Pane: h.pane.ID, SessionID: h.live.ID, Reason: relief.Automatic, StopBackground: stopBackground,
	})
	if err == nil {
		err = plan.Refusal(guard.Document, guard.Freshness, guard.Activity) // it is busy until this hook returns
	}
	if err != nil {
		h.needsPerson("refused", fault.Line(err))
		return ""
	}
	if blocker, blocked := plan.Review.Checks.Blocker(); blocked {
		return h.askForHandoff(plan, blocker)
	}
	h.detach(plan, relief.Job{Unattended: true})
	return ""
}

func (h *hook) askForHandoff(plan *relief.Plan, blocker guard.Check) string {
	if !h.memory.first("asked-once") && !h.memory.first("asked-twice") {
		h.needsPerson("unanswered", "it was asked twice, and "+blocker.Finding)
		return ""
	}
	// After an API error the client ignores what a hook says.
	if h.event.Name == claude.StopFailure || relief.SomeoneIsTyping(h.server, h.pane.ID) {
		h.detach(plan, relief.Job{Ask: true, Unattended: true})
		return ""
	}
	h.memory.crossed(theModel, h.live.Limits, gauge.Now)
	_ = handoff.Reserve(plan.Review.Doc.Path, &h.live, &plan.Seat) // the model can make the folder itself
	return h.handoffOrder(plan.Review.Doc.Path, "This session cannot be relieved yet because "+blocker.Finding+". End your turn when it is written.")
}

func (h *hook) detach(plan *relief.Plan, job relief.Job) {
	posted, err := plan.Post(job)
	if err == nil {
		err = posted.Detach(h.server)
	}
	if err != nil {
		h.needsPerson("failed", fault.Line(err))
	}
}

// mayAct reports whether bed-down may end this session unasked.
func (h *hook) mayAct() bool {
	if h.mode != config.AutoOn {
		return false
	}
	holder, err := seat.Of(&h.live)
	return err == nil && time.Now().After(holder.SparedUntil) && !h.inALoop(&holder)
}

// inALoop reports whether this full session is one too many that filled up at
// once. The verdict lasts until the person relieves it.
func (h *hook) inALoop(holder *seat.Seat) bool {
	if h.memory.has(halted) {
		return true
	}
	records, _ := holder.Records()
	ended, short := time.Now(), 0
	for _, record := range slices.Backward(records.Effective(h.live.ID)) {
		if ended.Sub(record.At) > shortLife || record.Reason != relief.Automatic && record.Reason != relief.ByItself {
			break
		}
		ended, short = record.At, short+1
	}
	if short < shortLivesSeen {
		return false
	}
	h.needsPerson(halted, fmt.Sprintf("%d successors in a row filled up within %s; raise the budget or narrow the work", short, words.Span(shortLife)))
	return true
}

// needsPerson says once why a full session is staying.
func (h *hook) needsPerson(occasion, why string) {
	if h.memory.first(occasion) {
		message := fmt.Sprintf("%q in pane %s is full and stays: %s", h.live.Name, h.pane.ID, why)
		notify.Send(h.server, h.pane.Values, notify.New(notify.NeedsYou, &h.live, message))
	}
}
