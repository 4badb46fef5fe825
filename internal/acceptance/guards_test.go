package acceptance

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func TestNowRefusesWithoutASession(t *testing.T) {
	w := newWorld(t)
	ready(w, "")
	w.Refused("$TMUX_PANE is not set", "now", "--force")
	w.Refused("no Claude Code session", "now", "--force", "--pane", "%0")
	w.Refused("no such tmux pane", "now", "--force", "--pane", "%999")
	w.Refused("is not a pane id", "now", "--force", "--pane", "main")
}

func TestForceDoesNotLiftTheNeedForAHandoff(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	path := w.Project + "/.bed-down/alpha.md"
	for reason, text := range map[string]string{
		"is empty": "\ufeff \r\n", "is not text": "a\x00b", "the limit is 256 KiB": strings.Repeat("x", 256<<10+1),
	} {
		w.Write(path, text)
		w.Refused(reason, "now", "--force", "--pane", pane.ID)
	}
	w.Must(os.Remove(path))
	w.Refused(".bed-down/alpha.md does not exist", "now", "--force", "--pane", pane.ID)
	w.Must(syscall.Mkfifo(path, 0o600))
	w.Refused("is not a regular file", "now", "--force", "--pane", pane.ID)
}

func TestAHandoffMustBeRecentUnlessForced(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	doc := w.Project + "/notes.md"
	w.Write(doc, "NAMED-DOC")
	date := func(offset time.Duration) { w.Must(os.Chtimes(doc, time.Time{}, time.Now().Add(offset))) }
	date(time.Hour)
	w.Refused("in the future", "now", doc, "--pane", pane.ID)
	date(-41 * time.Minute)
	w.Refused(`not replacing "alpha": its handoff is 41 minutes old, and the limit is 15`, "now", "notes.md", "--pane", pane.ID)
	w.Refused("refused  age", "now", doc, "--dry-run", "--pane", pane.ID)
	w.Set("@bed-down-max-age", "soon")
	w.Contains(w.Exits(2, "bed-down", "now", doc, "--pane", pane.ID), `@bed-down-max-age: "soon"`)
	w.Set("@bed-down-max-age", "45")
	before := w.Snapshot()
	w.Contains(w.BedDown("now", doc, "--dry-run", "--pane", pane.ID), "ok       age", "ok       activity", "would run: cd ", "-n alpha")
	w.Equal("after a dry run", w.Snapshot(), before)
	w.Set("@bed-down-max-age", "15m")
	w.BedDown("now", doc, "--force", "--pane", pane.ID)
	w.FirstRequestWith("NAMED-DOC")
	w.Equal("the path that the seat used last", w.BedDown("handoff", "path", "--pane", pane.ID), doc)
	w.Set("@bed-down-handoff", "docs/{name}.txt")
	w.Equal("the pattern", w.BedDown("handoff", "path", "--pane", pane.ID), w.Project+"/docs/alpha.txt")
}

func TestAnActiveSessionIsLeftAlone(t *testing.T) {
	for name, test := range map[string]struct {
		flags, prompt string
		activity      session.Activity
		reason, lift  string
	}{
		"busy":     {"", "<<slow 60000>>", session.Busy, "it is busy", "--force"},
		"waiting":  {"--setting-sources '' --permission-mode default", "<<bash touch file>>", session.Waiting, "waiting for an answer", "--force"},
		"command":  {"", "<<background sleep 60>>", session.Background, "in the background", "--stop-background"},
		"subagent": {"", "<<agent [[slow 60000]]>>", session.Background, "in the background", "--stop-background"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			pane, _ := ready(w, test.flags)
			pane.Enter(test.prompt)
			pane.Await(test.activity)
			pane.Handoff("LIFTED")
			w.Refused(test.reason, "now", "--pane", pane.ID)
			if test.lift == "--force" {
				w.Refused(test.reason, "now", "--stop-background", "--pane", pane.ID)
			}
			w.BedDown("now", test.lift, "--pane", pane.ID)
			w.FirstRequestWith("LIFTED")
			w.Exits(1, "test", "-e", "file")
		})
	}
}

func TestForceDoesNotLiftTheNeedForAClientAndADirectory(t *testing.T) {
	w := newWorld(t)
	w.Must(os.MkdirAll(w.Path("own"), 0o700))
	w.Must(os.Symlink(world.Program("claude"), w.Path("own/claude")))
	w.Must(os.Mkdir(w.Project+"/sub", 0o700))
	pane := w.Start("cd sub; PATH=" + w.Path("own") + ":/usr/bin:/bin claude -n alpha")
	doc := w.Project + "/doc.md"
	w.Write(doc, "text")
	w.Must(os.RemoveAll(w.Project + "/sub"))
	w.Refused("sub is gone", "now", doc, "--force", "--pane", pane.ID)
	w.Must(os.Remove(w.Path("own/claude")))
	w.Refused("claude is gone", "now", doc, "--force", "--pane", pane.ID)
}

func TestAFullOrReadOnlyStateFolderLeavesTheSessionRunning(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane, old := ready(w, "")
	w.Write(w.Path("home/state/bed-down/panes"), "a file where a folder belongs")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID), "left as it was")
	w.Must(os.Remove(w.Path("home/state/bed-down/panes")))
	w.Contains(w.Exits(1, "sh", "-c", "ulimit -f 0; exec bed-down now --pane "+pane.ID), "left as it was")
	w.Equal("session", pane.Check().SessionID, old.SessionID)
	w.BedDown("now", "--pane", pane.ID)
}

func TestADraftThatCannotBeStoredIsNotEnded(t *testing.T) {
	for reason, hide := range map[string]func(*world.World, *world.Pane){
		"longer than its prompt box": func(_ *world.World, p *world.Pane) {
			p.Press(slices.Repeat([]string{"line", "C-j"}, 30)...)
			p.Shows("more")
		},
		"holds a paste": func(w *world.World, p *world.Pane) {
			w.Tmux("set-buffer", strings.Repeat("line\n", 30), ";", "paste-buffer", "-p", "-t", p.ID)
			p.Shows("Pasted text")
		},
		"stashed draft": func(_ *world.World, p *world.Pane) {
			p.Type("a draft")
			p.Shows("a draft")
			p.Press("C-s")
			p.Shows("stashed")
		},
		"open in an editor": func(_ *world.World, p *world.Pane) {
			p.Press("C-g")
			p.Shows("EDITING")
		},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			w.RealOnly()
			w.Write(w.Path("bin/editor"), "#!/bin/sh\necho EDITING; sleep 600\n")
			pane := w.Start("EDITOR=editor claude -n alpha")
			pane.Fill(50000)
			pane.Handoff("text")
			hide(w, pane)
			w.Refused(reason, "now", "--stop-background", "--pane", pane.ID)
		})
	}
}

func TestTheShellsOtherJobsAreNotEndedUnasked(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("sleep 600 & claude -n alpha")
	pane.Handoff("text")
	w.Refused("its pane's shell is also running sleep", "now", "--pane", pane.ID)
	w.BedDown("now", "--stop-background", "--pane", pane.ID)

	pane = w.Shell()
	pane.Type("cat\n")
	w.Until("the program", func() bool { return pane.Format("#{pane_current_command}") == "cat" })
	pane.Press("C-z")
	pane.Shows("Stopped")
	pane.Launch("claude -n beta")
	pane.Handoff("text")
	w.Refused("cat is suspended in its pane", "now", "--stop-background", "--pane", pane.ID)
}

func TestASuccessorNeverGetsMoreThanItsPredecessorByItself(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	w.Equal("session", pane.Say("<<bash bed-down now -- --permission-mode acceptEdits>>").SessionID, old.SessionID)
	w.FirstRequestWith("--permission-mode cannot be given from inside")
	w.Contains(w.BedDown("ask", "--cancel", "--pane", pane.ID), "no bed-down was waiting")

	if w.Run("unshare", "-m", "true").Code == 0 {
		confined := w.Start("unshare -m claude -n confined")
		confined.Handoff("text")
		w.Refused("a wrapper confines it", "now", "--pane", confined.ID)
	}
}
