package board

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/testkit/world"
)

// withGo returns a command line that can build the demo's stand-in and finds the programs under test.
func withGo(w *world.World, words ...string) []string {
	w.Helper()
	w.StandInOnly()
	settings, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	w.Must(err)
	caches := strings.Split(string(settings), "\n")
	return append([]string{"env", "PATH=" + os.Getenv("PATH"), "GOCACHE=" + caches[0], "GOMODCACHE=" + caches[1],
		"BED_DOWN_BIN=" + world.Program("")}, words...)
}

func TestTheCaptureShowsTheBarAndTheBoard(t *testing.T) {
	w := newWorld(t)
	capture := w.Exits(0, withGo(w, world.Checkout("scripts/capture.sh"))...)
	w.Contains(capture, " DEMO ", "▰▰▰▰▰ 102% NOW", "5 sessions", "├ backfill", "◆ compaction", "guards pass")
	for line := range strings.SplitSeq(capture, "\n") {
		if ansi.StringWidth(line) > 100 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestTheDemoFillsUpBedsDownAndLeavesNothing(t *testing.T) {
	w := newWorld(t)
	pane := w.Pane(w.Tmux(append([]string{"new-window", "-P", "-F", "#{pane_id}"}, withGo(w, world.Checkout("scripts/demo.sh"))...)...))
	pane.Shows("102% NOW")
	pane.Shows("Pretend sessions")
	pane.Press("C-b", "B")
	pane.Shows("Bed down api")
	pane.Press("y")
	pane.Shows(`"api" bedded down`)
	pane.Shows("Done.")
	stage := strings.TrimSuffix(pane.Format("#{pane_current_path}"), "/project")
	w.Contains(stage, "bed-down-demo.")
	w.Equal("the person's own sessions", w.BedDown("board", "--json"), "[]")
	w.Exits(0, "test", "-d", stage)
	pane.Press("C-b", "d")
	w.Until("the demo's files to go", func() bool { return w.Run("test", "-e", stage).Code == 1 })
}
