package keys

import (
	"fmt"
	"strings"
	"time"

	"bed-down/internal/guard"
	"bed-down/internal/relief"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// Offer is a question for the person, and the arguments of bed-down that a yes runs.
type Offer struct {
	Question  string
	Arguments []string

	// The question at its shortest, around the name.
	before, name, after string
}

// Within returns the question in about this many columns. What a yes would do is never the part that is cut.
func (o Offer) Within(columns int) string {
	if len(o.Question) <= columns || o.before == "" {
		return o.Question
	}
	return o.before + words.Clip(o.name, max(columns-len(o.before+o.after), 4)) + o.after
}

// Cancel offers to call off the bed-down that waits in the plan's pane, if one does.
func Cancel(plan *relief.Plan) (offer Offer, pending bool) {
	_, pending = relief.Pending(plan.Pane)
	return Offer{Question: label(plan.Live.Name) + " is about to bed down. Cancel that?", Arguments: onPane(plan, "ask", "--cancel")}, pending
}

// Relieve offers the plan's relief, or returns its refusal.
func Relieve(plan *relief.Plan) (Offer, error) {
	what := action{"now", "Bed down ", "Bed down "}
	if plan.Request.NewWindow {
		what = action{"successor", "Wake a successor to ", "Relieve "}
	}
	return what.offer(plan, plan.Live.Name, facts(plan)), plan.Refusal(guard.Background)
}

// Ask offers to have the session write its handoff first, or returns the refusal.
func Ask(plan *relief.Plan) (Offer, error) {
	return action{"ask", "Ask for a handoff, then bed down ", "Ask + bed down "}.offer(plan, plan.Live.Name, facts(plan)),
		plan.Refusal(guard.Background, guard.Document, guard.Freshness, guard.Activity)
}

// Undo offers to bring back the plan's predecessor, or returns the refusal.
func Undo(plan *relief.Plan) (Offer, error) {
	old := &plan.Undoes.Predecessor
	facts := fmt.Sprintf("%s, ended %s ago", old.Size(), words.ShortSpan(time.Since(plan.Undoes.At)))
	return action{"undo", "Bring back ", "Bring back "}.offer(plan, old.Name, facts), plan.Refusal(guard.Background)
}

type action struct{ command, verb, shortVerb string }

func (a action) offer(plan *relief.Plan, name, facts string) Offer {
	// The answer may come much later, so it names the session that was asked about.
	arguments := []string{a.command, "--session=" + plan.Live.ID}
	offer := Offer{Question: a.verb + label(name) + " (" + facts + ")", before: a.shortVerb, name: label(name), after: " (" + facts + ")?"}
	if plan.Checks.BlockedBy(guard.Background) {
		offer.Question += " and stop its background work"
		offer.before, arguments = "Stop jobs + "+strings.ToLower(a.shortVerb), append(arguments, "--stop-background")
	}
	offer.Question, offer.Arguments = offer.Question+"?", onPane(plan, arguments...)
	return offer
}

func onPane(plan *relief.Plan, arguments ...string) []string {
	return append(arguments, "--pane", plan.Pane.ID, "--by-key")
}

// facts lists what bears on the answer.
func facts(plan *relief.Plan) string {
	facts := []string{string(plan.Live.Reading.State), "handoff " + words.ShortSpan(time.Since(plan.Review.Doc.Saved)) + " old"}
	if plan.Live.Reading.State == transcript.Measured {
		facts[0] = words.Rounded(plan.Live.Reading.Tokens)
	}
	if plan.Checks.BlockedBy(guard.Document) {
		facts[1] = "no handoff"
	} else if plan.Checks.BlockedBy(guard.Freshness) {
		facts[1] = "handoff stale"
	}
	if mode := plan.Mode(); mode != "" {
		facts = append(facts, mode.Label())
	}
	return strings.Join(facts, ", ")
}

func label(name string) string {
	return words.Clip(words.OneLine(name), 24)
}
