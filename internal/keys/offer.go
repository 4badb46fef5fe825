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
}

// Cancel offers to call off the bed-down that waits in the plan's pane, if one does.
func Cancel(plan *relief.Plan) (offer Offer, pending bool) {
	_, pending = relief.Pending(plan.Pane)
	return Offer{label(plan.Live.Name) + " is about to bed down. Cancel that?", onPane(plan, "ask", "--cancel")}, pending
}

// Relieve offers the plan's relief, or returns its refusal.
func Relieve(plan *relief.Plan) (Offer, error) {
	command, verb := "now", "Bed down "
	if plan.Request.NewWindow {
		command, verb = "successor", "Wake a successor to "
	}
	return offer(plan, verb+subject(plan), command), plan.Refusal(guard.Background)
}

// Ask offers to have the session write its handoff first, or returns the refusal.
func Ask(plan *relief.Plan) (Offer, error) {
	return offer(plan, "Ask for a handoff, then bed down "+subject(plan), "ask"),
		plan.Refusal(guard.Background, guard.Document, guard.Freshness, guard.Activity)
}

// Undo offers to bring back the plan's predecessor, or returns the refusal.
func Undo(plan *relief.Plan) (Offer, error) {
	old := &plan.Undoes.Predecessor
	question := fmt.Sprintf("Bring back %s (%s, ended %s ago)", label(old.Name), old.Size(), words.ShortSpan(time.Since(plan.Undoes.At)))
	return offer(plan, question, "undo"), plan.Refusal(guard.Background)
}

func offer(plan *relief.Plan, question, command string) Offer {
	// The answer may come much later, so it names the session that was asked about.
	arguments := []string{command, "--session=" + plan.Live.ID}
	if plan.Checks.BlockedBy(guard.Background) {
		question, arguments = question+" and stop its background work", append(arguments, "--stop-background")
	}
	return Offer{question + "?", onPane(plan, arguments...)}
}

func onPane(plan *relief.Plan, arguments ...string) []string {
	return append(arguments, "--pane", plan.Pane.ID, "--by-key")
}

// subject names the session with the facts that bear on the answer.
func subject(plan *relief.Plan) string {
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
	return label(plan.Live.Name) + " (" + strings.Join(facts, ", ") + ")"
}

func label(name string) string {
	return words.Clip(words.OneLine(name), 24)
}
