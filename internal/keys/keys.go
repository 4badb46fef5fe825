// Package keys is what the keys after the prefix do: ask the person, then run the same code as the commands.
package keys

import (
	"fmt"
	"strings"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/relief"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// Press is one key pressed in a pane by a client.
type Press struct {
	Server tmux.Server
	Self   string // the path of bed-down
	Pane   string
	Client string
}

// Relieve offers what is open to the pane's session: a relief, or asking for the handoff first.
func (k Press) Relieve(newWindow bool) error {
	plan, err := relief.Inspect(k.Server, relief.Request{Pane: k.Pane, NewWindow: newWindow})
	if err != nil {
		return err
	}
	name := words.Clip(words.OneLine(plan.Live.Name), 24)
	if _, pending := relief.Pending(plan.Pane); pending {
		return k.confirm(fmt.Sprintf("%s is about to bed down. Cancel that?", name), "ask", "--cancel")
	}
	command, verb := "now", "Bed down "
	if newWindow {
		command, verb = "successor", "Wake a successor to "
	}
	facts := []string{size(plan.Live.Reading), "handoff " + words.ShortSpan(time.Since(plan.Review.Doc.Saved)) + " old"}
	tolerated := []guard.Kind{guard.Background}
	if !newWindow && plan.Checks.BlockedBy(guard.Document, guard.Freshness) {
		command, verb, facts[1] = "ask", "Ask for a handoff, then bed down ", "handoff stale"
		if plan.Checks.BlockedBy(guard.Document) {
			facts[1] = "no handoff"
		}
		tolerated = append(tolerated, guard.Document, guard.Freshness, guard.Activity)
	}
	if err := plan.Refusal(tolerated...); err != nil {
		return err
	}
	if mode := plan.Mode(); mode != "" {
		facts = append(facts, mode.Label())
	}
	return k.confirmPlan(plan, verb+name+" ("+strings.Join(facts, ", ")+")", command)
}

// Undo offers to bring back the pane's last session.
func (k Press) Undo() error {
	plan, err := relief.Inspect(k.Server, relief.Request{Pane: k.Pane, Undo: true})
	if err != nil {
		return err
	}
	if err := plan.Refusal(guard.Background); err != nil {
		return err
	}
	old := &plan.Undoes.Predecessor
	return k.confirmPlan(plan, fmt.Sprintf("Bring back %s (%s, ended %s ago)",
		words.Clip(words.OneLine(old.Name), 24), old.Size(), words.ShortSpan(time.Since(plan.Undoes.At))), "undo")
}

func (k Press) confirmPlan(plan *relief.Plan, question, command string) error {
	// The answer may come much later, so it names the session that was asked about.
	arguments := []string{command, "--session=" + plan.Live.ID}
	if plan.Checks.BlockedBy(guard.Background) {
		question, arguments = question+" and stop its background work", append(arguments, "--stop-background")
	}
	return k.confirm(question+"?", arguments...)
}

func (k Press) confirm(question string, arguments ...string) error {
	command := append(append([]string{k.Self}, arguments...), "--pane", k.Pane, "--by-key")
	return k.Server.Confirm(k.Client, question+" (y/n)", tmux.Background(command...))
}

// Explain shows why a key did nothing.
func (k Press) Explain(err error) {
	_ = k.Server.Message(k.Client, "bed-down: "+fault.Line(err))
}

func size(reading transcript.Reading) string {
	if reading.State != transcript.Measured {
		return string(reading.State)
	}
	return words.Rounded(reading.Tokens)
}
