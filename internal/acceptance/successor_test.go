package acceptance

import (
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

func paneOf(w *world.World, name string) *world.Pane {
	w.Helper()
	_, rest, _ := strings.Cut(w.BedDown("check", name, "--json"), `"pane":"`)
	id, _, _ := strings.Cut(rest, `"`)
	return w.Pane(id)
}

func TestASuccessorInANewWindowTakesTheNameAndSparesOtherPanes(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	w.Tmux("set-option", "-p", "-t", pane.ID, "@bed-down-budget", "300k")
	viewer := w.Tmux("split-window", "-d", "-l", "5", "-P", "-F", "#{pane_id}", "-t", pane.ID, "sleep 600")
	w.Exits(0, "wake-successor", "--pane", pane.ID, "--", "--model", "haiku")

	next := paneOf(w, "alpha")
	w.Equal("panes", strings.Fields(w.Tmux("list-panes", "-a", "-F", "#{pane_id}")), []string{"%0", viewer, next.ID})
	w.Equal("the pane's budget", settled(w, next).Budget, 300000)
	w.Contains(w.FirstRequestWith("HANDOFF-ONE").Model, "haiku")
	w.BedDown("undo", "--pane", next.ID)
	remembers(w, next, old)
}

func TestAKeptPredecessorKeepsItsDraftAndLeavesTheSeat(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	pane.Type("MY-DRAFT")
	pane.Shows("MY-DRAFT")
	w.BedDown("successor", "--keep", "--pane", pane.ID)
	kept, next := pane.Check(), paneOf(w, "alpha")
	w.Equal("kept session", kept.SessionID+" "+kept.Name, old.SessionID+" alpha-relieved-1")
	w.Equal("draft", pane.Box().Draft, "MY-DRAFT")
	if historyOf(w, "--pane", pane.ID).Seat == historyOf(w, "--pane", next.ID).Seat {
		t.Fatal("two live sessions hold one seat")
	}
	settled(w, next)
	w.Refused("is still running", "undo", "--force", "--pane", next.ID)
}

func TestAFailedSuccessorLeavesThePredecessorAndItsName(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	client := pane.Client()
	w.Contains(w.Exits(1, "bed-down", "successor", "--pane", pane.ID, "--", "--no-such-flag"), "unknown option", "is still running")
	w.Equal("process", pane.Client().Identity, client.Identity)
	remembers(w, pane, old)
	w.Equal("panes", strings.Fields(w.Tmux("list-panes", "-a", "-F", "#{pane_id}")), []string{"%0", pane.ID})
}
