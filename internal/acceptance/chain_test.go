package acceptance

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAChainRecallsThreeReliefsAndATaskAllowsThree(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	doc := func(n int) string { return fmt.Sprintf("## Hazards\nBODY-%d\n## Next action\nSTEP-%d\n", n, n) }
	relieve(w, pane, doc(1), "--task", "parser")
	relieve(w, pane, doc(2))
	relieve(w, pane, doc(3))
	pane.Handoff(doc(4))
	w.Refused("re-scope it", "now", "--force", "--pane", pane.ID)
	relieve(w, pane, doc(4), "--task", "")

	fourth := w.FirstRequestWith("BODY-4").Text
	w.Contains(fourth, "STEP-2", "STEP-3", "STEP-4")
	w.Lacks(fourth, "STEP-1", "BODY-3")
	table := w.BedDown("history", "alpha")
	w.Contains(table, "171,204", "by hand", "[parser] STEP-1", "[parser] STEP-3", "running")
	w.Lacks(table, "[parser] STEP-4")
	w.Equal("second handoff", w.BedDown("history", "alpha", "--handoff", "2")+"\n", doc(2))
	w.Contains(w.BedDown("history", "alpha", "--screen", "1"), "OLD-CONVERSATION")
	w.Contains(w.Exits(1, "bed-down", "history", "alpha", "--screen", "9"), "no relief 9")
}

func TestASeatSurvivesRenameClearAndResumeButNotANewSession(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	relieve(w, pane, "first")
	seat := historyOf(w, "alpha").Seat
	pane.Enter("/rename beta")
	w.Until("the new name", func() bool { return pane.Check().Name == "beta" })
	w.Equal("seat after /rename", historyOf(w, "beta").Seat, seat)
	pane.Enter("/clear")
	w.Until("a fresh session", func() bool { return pane.Check().State == "fresh" })
	cleared := pane.Fill(30000)
	w.Equal("seat after /clear", historyOf(w, "--pane", pane.ID).Seat, seat)
	w.BedDown("tick")
	pane.Exit()
	resumed := w.Start("claude --resume " + cleared.SessionID)
	w.Equal("seat after a resume", historyOf(w, "--pane", resumed.ID).Seat, seat)
	w.Equal("its handoff", resumed.Handoff("LEFT-BY-THE-OLD-SEAT"), w.Project+"/.bed-down/alpha.md")

	pane.Launch("claude -n alpha")
	pane.Fill(40000)
	w.Equal("sessions in the new seat", len(historyOf(w, "--pane", pane.ID).Sessions), 1)
	w.Refused("/alpha-", "now", "--force", "--pane", pane.ID)
	resumed.Exit()
	w.Refused("/alpha-", "now", "--force", "--pane", pane.ID)
	w.Refused("nothing to undo", "undo", "--pane", pane.ID)
	relieve(w, pane, "ITS-OWN")
	w.Equal("reliefs recalled", strings.Count(w.FirstRequestWith("ITS-OWN").Text, "k tokens: "), 1)
}

func TestCleanTakesOnlyItsOwnFilesOfEndedSeats(t *testing.T) {
	for _, archive := range []bool{false, true} {
		t.Run(fmt.Sprint("archive=", archive), func(t *testing.T) {
			w := newWorld(t)
			live, _ := ready(w, "")
			relieve(w, live, "LIVE-SEAT")
			ended := w.Start("claude -n gone")
			first := ended.Fill(50000)
			relieve(w, ended, "ENDED-SEAT")
			mine := []string{w.Project + "/.bed-down/notes.md", w.Path("home/state/bed-down/seats", historyOf(w, "gone").Seat, "mine.txt")}
			for _, path := range mine {
				w.Write(path, "the user's")
			}
			ended.Exit()

			before := w.Snapshot()
			w.Contains(w.BedDown("clean", "--dry-run"), `would remove "gone"`)
			w.Equal("after a dry run", w.Snapshot(), before)
			w.BedDown("clean", fmt.Sprint("--archive=", archive))
			w.Exits(1, "bed-down", "history", "gone")
			w.Exits(1, "test", "-e", ".bed-down/gone.md")
			archived, _ := filepath.Glob(w.Path("home/state/bed-down/archive/*/reliefs/0001/handoff.md"))
			w.Equal("archived", len(archived) == 1 && w.Read(archived[0]) == "ENDED-SEAT", archive)
			for _, path := range append(mine, first.Transcript, w.Project+"/.bed-down/alpha.md") {
				w.Exits(0, "test", "-s", path)
			}
			w.BedDown("undo", "--pane", live.ID)
		})
	}
}

func TestANewSessionDoesNotPassOnTheHandoffThatAnOldSeatUsed(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	relieve(w, pane, "USED")
	pane.Exit()
	pane.Launch("claude -n alpha")
	w.Equal("path", w.BedDown("handoff", "path", "--pane", pane.ID), w.Project+"/.bed-down/alpha.md")
	w.Refused("left by another seat", "now", "--force", "--pane", pane.ID)
	relieve(w, pane, "ITS-OWN")
}

func TestResumingAnUnrelatedConversationLeavesTheSeat(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	relieve(w, pane, "first")
	other := w.Start("claude -n other")
	unrelated := other.Fill(30000)
	other.Exit()
	pane.Enter("/resume " + unrelated.SessionID)
	w.Until("the other conversation", func() bool { return pane.Check().SessionID == unrelated.SessionID })
	w.Equal("seat", historyOf(w, "--pane", pane.ID).Seat, unrelated.SessionID)
}

func TestTwoSeatsNeverShareAHandoff(t *testing.T) {
	w := newWorld(t)
	w.Set("@bed-down-handoff", "HANDOFF.md")
	first, second := w.Start("claude -n first"), w.Start("claude -n second")
	w.Equal("path", first.Handoff("THE-FIRSTS"), w.Project+"/HANDOFF.md")
	w.Refused("does not exist", "now", "--pane", second.ID)
	relieve(w, first, "THE-FIRSTS")
	first.Handoff("THE-SUCCESSORS")
	w.BedDown("undo", "--pane", first.ID)
	w.Refused("the session that was undone", "now", "--pane", first.ID)
}
