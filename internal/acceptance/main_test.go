// Package acceptance uses the built programs as a person would, in real tmux.
// make test runs it with the stand-in client, and make e2e with the real one.
package acceptance

import (
	"encoding/json"
	"testing"

	"bed-down/internal/history"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

func newWorld(t *testing.T) *world.World {
	t.Helper()
	t.Parallel()
	return world.New(t)
}

// ready returns a full session named alpha whose handoff passes.
func ready(w *world.World, flags string) (*world.Pane, session.Report) {
	w.Helper()
	pane := w.Start("claude -n alpha " + flags)
	old := pane.Say("OLD-CONVERSATION <<tokens 171204>>")
	pane.Handoff("# Next action\nHANDOFF-ONE\n")
	return pane, old
}

// relieve writes a handoff, beds the session down and waits for the successor's first turn to end.
func relieve(w *world.World, pane *world.Pane, handoff string, arguments ...string) session.Report {
	w.Helper()
	pane.Handoff(handoff)
	w.BedDown(append([]string{"now", "--pane", pane.ID}, arguments...)...)
	return settled(w, pane)
}

func settled(w *world.World, pane *world.Pane) (report session.Report) {
	w.Helper()
	w.Until("an idle session with a reply", func() bool {
		report = pane.Check()
		return report.Activity == session.Idle && report.Tokens != nil
	})
	return report
}

func replaced(w *world.World, pane *world.Pane, old session.Report) session.Report {
	w.Helper()
	w.Until("another session", func() bool {
		id := pane.Check().SessionID
		return id != "" && id != old.SessionID
	})
	return settled(w, pane)
}

func commandOf(w *world.World, pane *world.Pane) ([]string, proc.Environment) {
	w.Helper()
	arguments, environment, err := proc.Command(pane.Client().PID)
	w.Must(err)
	return arguments, environment
}

func historyOf(w *world.World, arguments ...string) (past history.History) {
	w.Helper()
	w.Must(json.Unmarshal([]byte(w.BedDown(append([]string{"history", "--json"}, arguments...)...)), &past))
	return past
}

// attachLoaded returns a client of a server that has the plugin, with a quick bar.
func attachLoaded(w *world.World) *world.Terminal {
	w.Helper()
	w.Set("status-interval", "1")
	w.BedDown("load")
	return w.Attach(160, 40)
}

// withoutStepNotices keeps a ready session below SOON, whose notice could replace the message that a test awaits.
func withoutStepNotices(w *world.World) {
	w.Helper()
	w.Set("@bed-down-budget", "1M")
}
