package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/testkit/world"
)

// ticksTo requires that one tick, run with these words before it, brings the pane's segment to this text.
func ticksTo(w *world.World, pane *world.Pane, segment string, before ...string) {
	w.Helper()
	w.Equal("output", w.Exits(0, append(before, "bed-down", "tick")...), "")
	w.Contains(pane.Format("#{@bed_down}"), segment+"#[default]")
}

func TestTheBarFollowsWhateverBecomesOfATranscript(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	path := pane.Fill(100100).Transcript
	earlier := w.Read(path)
	pane.Fill(150100)
	whole := w.Read(path)
	ticksTo(w, pane, "75% OK")

	w.Write(path, strings.ReplaceAll(whole, ":150000", ":120000")) // in place, at the same size
	ticksTo(w, pane, "60% OK")
	w.Must(os.Truncate(path, int64(len(earlier)+10)))
	ticksTo(w, pane, "50% OK")
	w.Write(path+".new", whole+"{}\n")
	w.Must(os.Rename(path+".new", path))
	ticksTo(w, pane, "75% OK")

	for _, replace := range []func() error{
		func() error { return syscall.Mkfifo(path, 0o600) },
		func() error { return os.Mkdir(path, 0o700) },
		func() error { return os.Symlink(path, path) }, // unreadable even for root
	} {
		w.Must(os.Remove(path))
		w.Must(replace())
		ticksTo(w, pane, "context ?")
		w.Lacks(w.Exits(1, "bed-down", "check", "--pane", pane.ID), "tokens")
	}
	w.Must(os.Remove(path))
	w.Write(path, whole)
	ticksTo(w, pane, "75% OK")

	moved := w.Path("home/.claude/projects/a-worktree", filepath.Base(path))
	w.Write(moved, earlier)
	w.Must(os.Remove(path))
	ticksTo(w, pane, "50% OK")
	w.Must(os.Remove(moved))
	ticksTo(w, pane, "context ?")
	ticksTo(w, pane, "context ?")
}

func TestTheBarNeedsNoFolderOfItsOwn(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	pane.Fill(172000)
	ticksTo(w, pane, "86% SOON", "XDG_CACHE_HOME=/dev/null", "XDG_STATE_HOME=/dev/null")
	ticksTo(w, pane, "86% SOON")
	pane.Fill(180000)
	ticksTo(w, pane, "90% SOON", "sh", "-c", `ulimit -f 0; exec "$@"`, "sh") // as on a full disk
	caches, _ := filepath.Glob(w.Path("home/cache/bed-down/panes/*"))
	w.Equal("cache files", len(caches), 1)
	w.Write(caches[0], w.Read(caches[0])[:100])
	pane.Fill(190000)
	ticksTo(w, pane, "95% SOON")
}

func TestOneClientTicksForAllUnlessItStopsOrTheClockJumps(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Set("status-interval", "600")
	pane := w.Start("claude -n alpha")
	for i, jump := range []time.Duration{-time.Hour, time.Hour} {
		leader, other := []string{"a", "b"}[i], []string{"b", "a"}[i]
		w.BedDown("tick", "--client", leader)
		before := pane.Format("#{@bed_down}")
		pane.Fill(100000 + i*20000)
		w.BedDown("tick", "--client", other)
		w.Equal("after the other client's tick", pane.Format("#{@bed_down}"), before)
		turns, _ := filepath.Glob(w.Path("home/cache/bed-down/panes/*.turn"))
		w.Must(os.Chtimes(turns[0], time.Time{}, time.Now().Add(jump)))
		w.BedDown("tick", "--client", other)
		w.Contains(pane.Format("#{@bed_down}"), []string{"50%", "60%"}[i])
	}
}

func TestARestartedServerDoesNotShowTheOldPanesFigure(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	pane.Fill(172000)
	ticksTo(w, pane, "86% SOON")
	w.Tmux("kill-server")
	w.Until("a new server", func() bool { return w.Run("tmux", "-f", "/dev/null", "new-session", "-d", "bash --norc").Code == 0 })
	w.Equal("pane id", w.Shell().ID, pane.ID)
	w.BedDown("tick")
	w.Equal("segment", pane.Format("#{@bed_down}"), "")
}

func TestAwkwardNamesAndPathsSurviveARelief(t *testing.T) {
	const awkward = `#{a} #[b] 50%d; 'c' "d" $e \ 日本`
	w := newWorld(t)
	dir := filepath.Join(w.Project, awkward+"\nline;")
	w.Must(os.Mkdir(dir, 0o700))
	pane := w.Pane(w.Tmux("new-window", "-P", "-F", "#{pane_id}", "-c", w.Project, "sh", "-c", `cd ./*/ && exec claude -n "$0"`, awkward))
	pane.Await("idle")
	old := pane.Say("OLD-CONVERSATION")
	w.Equal("name", old.Name, awkward)
	pane.Handoff("AWKWARD")
	terminal := attachLoaded(w)
	terminal.Press("C-b", "B")
	terminal.Shows("(y/n)")
	terminal.Press("y")
	terminal.Shows("bedded down")
	w.Equal("name", replaced(w, pane, old).Name, awkward)
	w.Equal("directory", w.Config().LiveEntries()[0].Dir, dir)
	w.BedDown("undo", "--pane", pane.ID)
	remembers(w, pane, old)
}
