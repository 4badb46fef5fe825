package board

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func numbered(label string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "- %s-%03d\n", label, i)
	}
	return text.String()
}

func TestTheKeyShowsTheHandoffAndItsGuards(t *testing.T) {
	w := newWorld(t)
	w.Write(w.Path("bin/an editor"), "#!/bin/sh\necho \"$1\" >>\"$2\"\n")
	w.Tmux("set-environment", "-g", "EDITOR", "'an editor' FROM-THE-EDITOR")
	terminal := attach(w, 80, 24)
	terminal.Press("C-b", "V")
	terminal.Shows("no Claude Code session")
	pane, _ := start(w, "alpha", 171204)
	terminal.Press("C-b", "V")
	terminal.Shows("as soon as it is written")
	terminal.Shows("guards refuse")
	terminal.Press("e")
	terminal.Shows("FROM-THE-EDITOR")
	terminal.Shows("guards pass")

	path := pane.Handoff("# Next action\n**Strong** List<T> &#27;[31mENTITY \x1b[31mRAW\n\n" + numbered("step", 100))
	terminal.Shows("Strong List<T> &#27;[31mENTITY �[31mRAW")
	terminal.Shows("• step-000")
	w.Must(os.Chtimes(path, time.Time{}, time.Now().Add(-41*time.Minute)))
	terminal.Shows("41m old  guards refuse")
	terminal.Press("/", "P-07", "Enter")
	terminal.Shows("match 1 of 10")
	terminal.Shows("step-070")
	terminal.Press("N")
	terminal.Shows("match 10 of 10")
	terminal.Shows("step-079")
	terminal.Press("q")
	hides(w, terminal, "step-079")
}

func TestTheSidePaneOpensOnceAndKeepsItsPlace(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	shell, path := w.Shell(), w.Project+"/later/heads #[up] $x.md"
	split := func(path string) { w.Exits(0, "TMUX_PANE="+shell.ID, "bed-down", "view", "--split", path) }
	split(path)
	split("later/../later/heads #[up] $x.md")
	w.Equal("the panes", w.Tmux("list-panes", "-t", shell.ID, "-F", "#{pane_active}"), "1\n0")
	side := w.Pane(w.Tmux("list-panes", "-t", shell.ID, "-f", "#{@bed_down_view}", "-F", "#{pane_id}"))
	w.Equal("the title", side.Format("#{pane_title}"), "heads # [up] $x.md")
	side.Shows("as soon as it is written")

	replace := func(text string) {
		w.Write(path+".new", text)
		w.Must(os.Rename(path+".new", path))
	}
	replace(numbered("old", 200))
	side.Shows("old-000")
	side.Press("-N", "50", "j")
	w.Until("line 50 on top", func() bool { return strings.Contains(squeezed(side.Screen()), "─ • old-050") })
	replace(numbered("new", 70) + strings.Replace(numbered("old", 200), "old-060", "EDITED", 1))
	side.Shows("EDITED")
	w.Contains(squeezed(side.Screen()), "─ • old-050")

	replace("\x00\x01")
	side.Shows("binary")
	replace(strings.Repeat("x", 3<<20))
	side.Shows("3,145,728")
	replace("\xff\xfeU\x00T\x00F\x00\r\x00\n\x00")
	side.Shows("UTF")
	side.Press("q")
	w.Until("the pane to close", func() bool { return shell.Format("#{window_panes}") == "1" })
	split(path)
	w.Equal("panes after opening again", shell.Format("#{window_panes}"), 2)
}

func TestAHandoffNamedAsAFileIsStillJudged(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane, _ := start(w, "alpha", 171204)
	pane.Handoff("NEXT")
	shell := w.Shell()
	shell.Type("bed-down view .bed-down/alpha.md\n")
	shell.Shows("guards pass")
	w.Equal("piped", w.Exits(0, "TMUX_PANE="+pane.ID, "bed-down", "view"), "NEXT")
}

func TestBadInputToTheViewerIsNamed(t *testing.T) {
	w := newWorld(t)
	w.Contains(w.Exits(2, "bed-down", "view"), "bed-down view FILE")
	w.Contains(w.Exits(2, "bed-down", "view", ""), "empty")
	w.Contains(w.Exits(1, "bed-down", "view", "."), "is a directory")
	w.Contains(w.Exits(1, "bed-down", "view", "gone.md"), "gone.md does not exist")
	w.Contains(w.Exits(1, "bed-down", "view", "--split", "x.md"), "$TMUX_PANE")
	w.Exits(0, "mkfifo", "pipe")
	w.Contains(w.Exits(1, "bed-down", "view", "pipe"), "not a regular file")
}
