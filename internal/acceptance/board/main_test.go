// Package board uses the board, the viewer, reports and the demo as a person would, in real tmux.
package board

import (
	"fmt"
	"strings"
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

func newWorld(t *testing.T) *world.World {
	t.Helper()
	t.Parallel()
	return world.New(t)
}

func start(w *world.World, name string, tokens int) (*world.Pane, session.Report) {
	w.Helper()
	pane := w.Start("claude -n " + name)
	return pane, pane.Fill(tokens)
}

func attach(w *world.World, width, height int) *world.Terminal {
	w.Helper()
	w.BedDown("load")
	return w.Attach(width, height)
}

func openBoard(w *world.World, width, height int) *world.Terminal {
	w.Helper()
	terminal := attach(w, width, height)
	terminal.Press("C-b", "A")
	terminal.Shows("q close")
	return terminal
}

func hides(w *world.World, terminal *world.Terminal, text string) {
	w.Helper()
	w.Until(fmt.Sprintf("the screen to lose %q", text), func() bool { return !strings.Contains(terminal.Screen(), text) })
}

// showsRow waits for a line that has these words in a row, however they are spaced.
func showsRow(w *world.World, terminal *world.Terminal, text string) {
	w.Helper()
	w.Until(fmt.Sprintf("a row with %q", text), func() bool { return strings.Contains(squeezed(terminal.Screen()), text) })
}

func squeezed(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

func replaced(w *world.World, pane *world.Pane, old session.Report) (next session.Report) {
	w.Helper()
	w.Until("another session, at rest", func() bool {
		next = pane.Check()
		return next.SessionID != old.SessionID && next.Activity == session.Idle && next.Tokens != nil
	})
	return next
}
