package board

import (
	"strings"
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/script"
)

func TestARefusalShowsInPlaceAndChangesNothing(t *testing.T) {
	w := newWorld(t)
	pane, _ := start(w, "alpha", 171204)
	terminal := openBoard(w, 120, 30)
	before := w.Snapshot()
	for _, try := range [][2]string{{"b", "have the agent do it: press a"}, {"z", "nothing to undo"}, {"w", "alpha.md does not exist"}} {
		terminal.Press(try[0])
		w.Contains(terminal.Shows(try[1]), "refused")
	}
	terminal.Press("a")
	terminal.Shows("Ask for a handoff, then bed down alpha (171k, no handoff")
	terminal.Press("n")
	terminal.Shows("q close")
	w.Equal("the world", w.Snapshot(), before)

	// The guards run again at the answer.
	pane.Handoff("NEXT")
	terminal.Press("b")
	terminal.Shows("Bed down alpha (171k")
	pane.Handoff(" ")
	before = w.Snapshot()
	terminal.Press("y")
	terminal.Shows(` refused  not replacing "alpha"`)
	w.Equal("the world", w.Snapshot(), before)
}

func TestBedDownViewAndUndoFromTheBoard(t *testing.T) {
	w := newWorld(t)
	pane, old := start(w, "alpha", 171204)
	pane.Handoff("# Next action\nHANDOFF-ONE\n")
	terminal := openBoard(w, 200, 60)
	for _, part := range []string{"guards pass", "HANDOFF-ONE", "─ screen"} {
		terminal.Shows(part)
	}
	terminal.Press("v")
	terminal.Shows("handoff of alpha")
	terminal.Press("q")
	terminal.Shows("enter jump")

	terminal.Press("b")
	terminal.Shows("Bed down alpha (171k")
	terminal.Press("y")
	terminal.Shows(` done  "alpha" bedded down`)
	next := replaced(w, pane, old)
	terminal.Shows("▲ relief")
	showsRow(w, terminal, "171k by hand: HANDOFF-ONE")

	terminal.Press("z")
	terminal.Shows("Bring back alpha (171k tokens")
	terminal.Press("y")
	w.Equal("the session after undo", replaced(w, pane, next).SessionID, old.SessionID)
}

func TestAnAskOutlivesThePopup(t *testing.T) {
	w := newWorld(t)
	gate := w.Path("gate")
	w.Rules(script.Rule{Match: `Write your handoff to (\S+) now`,
		Script: "<<bash until [ -e " + gate + " ]; do sleep 0.1; done>> <<write $1 WRITTEN-WHEN-ASKED>>"})
	pane, old := start(w, "alpha", 205000)
	terminal := openBoard(w, 120, 30)
	terminal.Press("a")
	terminal.Shows("y/n")
	terminal.Press("y")
	pane.Await(session.Busy)
	w.Contains(w.BedDown("board"), "relieving")
	terminal.Press("q")
	hides(w, terminal, "ACTIVITY")
	w.Write(gate, "")
	replaced(w, pane, old)
	w.Contains(w.FirstRequestWith("You are relieving").Text, "WRITTEN-WHEN-ASKED")
	w.Until("the seat's second window of the day", func() bool { return strings.HasSuffix(w.BedDown("board"), " 2") })
}

func TestASuccessorFromTheBoard(t *testing.T) {
	w := newWorld(t)
	pane, _ := start(w, "alpha", 171204)
	pane.Handoff("BESIDE")
	terminal := openBoard(w, 120, 30)
	terminal.Press("w")
	terminal.Shows("Wake a successor to alpha")
	terminal.Press("y")
	terminal.Shows("its successor has the handoff")
	w.FirstRequestWith("BESIDE")
}
