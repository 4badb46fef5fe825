package acceptance

import (
	"os"
	"strings"
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func TestAskNeverSendsADraft(t *testing.T) {
	for _, channel := range []string{"socket", "keyboard"} {
		t.Run(channel, func(t *testing.T) {
			w := newWorld(t)
			w.Rules(writesWhenAsked)
			pane := w.Start("claude -n alpha")
			pane.Fill(190000)
			if channel == "keyboard" {
				w.Must(os.Remove(w.Config().LiveEntries()[0].Socket))
			}
			pane.Type("UNSENT-DRAFT")
			pane.Shows("UNSENT-DRAFT")
			w.Contains(w.BedDown("ask", "--pane", pane.ID), "bedded down", "unsent draft")
			w.Contains(w.FirstRequestWith("You are relieving").Text, "WRITTEN-WHEN-ASKED")
			for _, request := range w.Requests() {
				w.Lacks(request.Text, "UNSENT-DRAFT")
			}
			w.Contains(w.BedDown("history", "alpha", "--screen", "1"), "Unsent draft:\nUNSENT-DRAFT")
		})
	}
}

func TestAskNeverAnswersADialogAndTimesOut(t *testing.T) {
	w := newWorld(t)
	w.Set("@bed-down-wait-timeout", "2s")
	pane := w.Start("claude -n alpha --setting-sources '' --permission-mode default")
	pane.Enter("<<bash touch approved>>")
	old := pane.Await(session.Waiting)
	w.Contains(w.Exits(1, "bed-down", "ask", "--pane", pane.ID), "after 2 seconds, it is still waiting", "left as it was")
	w.Must(os.Remove(w.Config().LiveEntries()[0].Socket))
	w.Contains(w.Exits(1, "bed-down", "ask", "--pane", pane.ID), "has not been at its prompt")
	w.Equal("session", pane.Await(session.Waiting).SessionID, old.SessionID)
	w.Exits(1, "test", "-e", "approved")
}

func TestAskCanBeCancelled(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha")
	old := pane.Fill(190000)
	done := make(chan world.Result)
	go func() { done <- w.Run("bed-down", "ask", "--pane", pane.ID) }()
	w.FirstRequestWith("Write your handoff")
	w.Contains(w.BedDown("ask", "--cancel", "--pane", pane.ID), "cancelled")
	if result := <-done; result.Code != 1 || !strings.Contains(result.Stderr, "cancelled") {
		t.Fatalf("the waiting command ended with %+v", result)
	}
	w.Equal("session", pane.Check().SessionID, old.SessionID)
	w.Contains(w.BedDown("ask", "--cancel", "--pane", pane.ID), "no bed-down was waiting")
}
