package acceptance

import (
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/script"
)

func TestTheKeysAskFirstAndActOnThePaneTheyAskedAbout(t *testing.T) {
	w := newWorld(t)
	terminal := attachLoaded(w)
	terminal.Press("C-b", "B")
	terminal.Shows("no Claude Code session")
	pane, old := ready(w, "")
	terminal.Press("C-b", "B")
	w.Contains(terminal.Shows("Bed down alpha (171k, handoff "), "s old, manual mode)? (y/n)")
	terminal.Press("n")
	terminal.Shows("85% SOON")
	w.Equal("session after no", pane.Check().SessionID, old.SessionID)

	terminal.Press("C-b", "B")
	terminal.Shows("(y/n)")
	w.Tmux("select-window", "-t", "0")
	terminal.Press("y")
	terminal.Shows(`"alpha" bedded down`)
	next := replaced(w, pane, old)
	w.Equal("panes in view mode", w.Tmux("list-panes", "-a", "-f", "#{pane_in_mode}"), "")

	w.Tmux("select-window", "-t", pane.ID)
	terminal.Press("C-b", "Z")
	terminal.Shows("Bring back alpha (171k tokens")
	terminal.Press("y")
	terminal.Shows(`"alpha" is back`)
	w.Equal("session after undo", replaced(w, pane, next).SessionID, old.SessionID)

	pane.Handoff("BESIDE")
	terminal.Press("C-b", "W")
	terminal.Shows("Wake a successor to alpha")
	terminal.Press("y")
	terminal.Shows("its successor has the handoff")
	w.FirstRequestWith("BESIDE")
}

func TestTheKeyOffersToStopBackgroundWorkAndShowsARefusal(t *testing.T) {
	w := newWorld(t)
	withoutStepNotices(w)
	terminal := attachLoaded(w)
	pane, old := ready(w, "")
	pane.Enter("<<background sleep 60>> <<slow 4000>>")
	pane.Await(session.Busy)
	terminal.Press("C-b", "B")
	terminal.Shows(`not replacing "alpha": it is busy`)
	pane.Await(session.Background)
	pane.Handoff("AFTER-THE-SERVER")
	terminal.Press("C-b", "B")
	terminal.Shows("and stop its background work? (y/n)")
	terminal.Press("y")
	replaced(w, pane, old)
}

// writesWhenAsked has the model obey bed-down ask.
var writesWhenAsked = script.Rule{Match: `Write your handoff to (\S+) now`, Script: "<<write $1 WRITTEN-WHEN-ASKED>>"}

func TestOneKeyRunsTheWholeCycle(t *testing.T) {
	w := newWorld(t)
	w.Rules(writesWhenAsked)
	terminal := attachLoaded(w)
	pane := w.Start("claude -n alpha")
	old := pane.Fill(205000)
	terminal.Press("C-b", "B")
	terminal.Shows("Ask for a handoff, then bed down alpha (205k, no handoff")
	terminal.Press("y")
	replaced(w, pane, old)
	w.Contains(w.FirstRequestWith("You are relieving").Text, "WRITTEN-WHEN-ASKED")
	terminal.Shows("10% OK")
}

func TestAQuestionFitsEightyColumns(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.BedDown("load")
	terminal := w.Attach(80, 24)
	pane := w.Start("claude -n the-payments-api-rewrite --permission-mode acceptEdits")
	pane.Say("<<background sleep 60>>")
	terminal.Press("C-b", "B")
	terminal.Shows("Stop jobs + ask + bed down the-")
	w.Contains(terminal.Bar(), "(20k, no handoff, accept edits)? (y/n)")
}
