package acceptance

import (
	"os"
	"strings"
	"testing"
	"time"

	"bed-down/internal/session"
)

func TestTheTemplateIsIgnoredByGitAndNeverReplacesWork(t *testing.T) {
	w := newWorld(t)
	w.Exits(0, "git", "init", "-q")
	pane := w.Start("claude -n '../a b/é'")
	pane.Fill(50000)
	path := w.BedDown("handoff", "new", "--pane", pane.ID)
	w.Equal("path", path, w.Project+"/.bed-down/a-b-é.md")
	w.Equal("git status", w.Exits(0, "git", "status", "--porcelain"), "")
	w.Refused("unfilled template", "now", "--pane", pane.ID)
	w.Refused("unfilled template", "handoff", "check", "--pane", pane.ID)

	w.Write(path, strings.Replace(w.Read(path), "## Goal\n", "## Goal\nMend `src/gone.go:12` and/or .bed-down/.gitignore\n", 1))
	report := w.BedDown("handoff", "check", "--pane", pane.ID)
	w.Contains(report, `the section "Hazards" is empty`, "the path src/gone.go does not exist")
	w.Lacks(report, `"Goal" is empty`, "and/or", ".gitignore")
	w.Refused("holds work that no relief has stored", "handoff", "new", "--pane", pane.ID)

	w.BedDown("now", "--pane", pane.ID)
	w.BedDown("handoff", "new", "--pane", pane.ID)
	w.Lacks(w.Read(path), "Mend")
	w.Contains(w.BedDown("history", "--pane", pane.ID, "--handoff", "1"), "Mend")
}

func TestAFlagshipsTemplateCarriesItsOrdersAndSubagents(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n lead")
	const orders = "Port the parser, exactly. <<agent [[tokens 133000]]>>"
	pane.Say(orders)
	path := w.BedDown("handoff", "path", "--pane", pane.ID)
	w.Until("the subagent to finish", func() bool {
		w.BedDown("handoff", "new", "--flagship", "--pane", pane.ID)
		return strings.Contains(w.Read(path), "finished, 133,000 tokens, 66% OK")
	})
	w.Contains(w.Read(path), "> "+orders, "## State of the plan", "- helper (agent-")
	pane.Await(session.Idle)
	w.Refused("unfilled template", "now", "--pane", pane.ID)

	w.Until("a relief", func() bool {
		pane.Handoff("no orders in this one")
		return w.Run("bed-down", "now", "--pane", pane.ID).Code == 0 // the subagent's report starts one more turn
	})
	w.BedDown("handoff", "new", "--flagship", "--pane", pane.ID)
	w.Contains(w.Read(path), "> "+orders)
}

func TestAHandoffMustBeCurrent(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha")
	path := w.Project + "/.bed-down/alpha.md"
	// Writing the doc is what makes the next request larger, and that is no growth.
	pane.Say("<<tokens 100000>> <<write " + path + " CURRENT>> <<tokens 130000>>")
	pane.Fill(140000)
	w.BedDown("handoff", "check", "--pane", pane.ID)
	pane.Fill(140001)
	w.Refused("it grew by 10,001 tokens", "now", "--pane", pane.ID)
	w.Set("@bed-down-max-growth", "20k")
	w.BedDown("handoff", "check", "--pane", pane.ID)
	pane.Enter("/compact")
	w.Until("compaction", func() bool { return pane.Check().State == "compacted" })
	pane.Await(session.Idle)
	w.Refused("it was compacted after", "now", "--pane", pane.ID)
	w.BedDown("now", "--force", "--pane", pane.ID)

	settled(w, pane)
	w.Must(os.Chtimes(path, time.Time{}, time.Now()))
	w.Refused("says the same as the one it started from", "now", "--pane", pane.ID)
	w.Write(path, "\ufeffCURRENT\r\n")
	w.Refused("says the same as the one it started from", "now", "--pane", pane.ID)
}

func TestWhatWasTypedAfterTheHandoffGoesToTheSuccessor(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	const typed = `Use "tabs" & $HOME, not @alpha.md — 日本語`
	pane.Say(typed)
	w.BedDown("now", "--pane", pane.ID)
	first := w.FirstRequestWith("[bed-down]").Text
	w.Contains(first, typed)
	w.Lacks(first, "OLD-CONVERSATION")
}
