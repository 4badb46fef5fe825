package acceptance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bed-down/internal/notify"
	"bed-down/internal/session"
	"bed-down/internal/testkit/script"
	"bed-down/internal/testkit/world"
)

// withPlugin installs the plugin, sets the mode and logs the person's events. It returns the command that starts a client.
func withPlugin(w *world.World, mode string) string {
	w.Helper()
	w.Set("@bed-down-auto", mode)
	w.Set("@bed-down-notify", "cat >>"+w.Path("events"))
	if world.Real() {
		w.BedDown("claude", "install")
		return "claude -n alpha"
	}
	w.Write(w.Path("stub/claude"), "#!/bin/sh\necho '[]'\n") // the stand-in has no plugin commands
	w.Exits(0, "PATH="+w.Path("stub"), world.Program("bed-down"), "claude", "install")
	return "claude -n alpha --plugin-dir " + w.Path("home/data/bed-down/claude/plugin")
}

func events(w *world.World) (all []notify.Event) {
	for line := range strings.Lines(w.Read(w.Path("events"))) {
		var event notify.Event
		if json.Unmarshal([]byte(line), &event) == nil {
			all = append(all, event)
		}
	}
	return all
}

func heard(w *world.World, kind, text string) (found notify.Event) {
	w.Helper()
	w.Until(fmt.Sprintf("a %s event with %q", kind, text), func() bool {
		return slices.ContainsFunc(events(w), func(event notify.Event) bool {
			found = event
			return event.Event == kind && strings.Contains(event.Message, text)
		})
	})
	return found
}

func lastRequest(w *world.World) string {
	requests := w.Requests()
	return requests[len(requests)-1].Text
}

// staysPut requires that the session's next turn still finds it in the pane, with no bed-down waiting.
func staysPut(w *world.World, pane *world.Pane, old session.Report) {
	w.Helper()
	w.Contains(w.BedDown("ask", "--cancel", "--pane", pane.ID), "no bed-down was waiting")
	w.Equal("session", pane.Say("one more turn").SessionID, old.SessionID)
}

// pause lets the real client's transcript catch up within a turn, as any real tool call would.
const pause = " <<bash sleep 0.6>> "

func TestTheModelIsToldOnceForEachStepAndNeverBefore(t *testing.T) {
	w := newWorld(t)
	pane := w.Start(withPlugin(w, "warn"))
	pane.Say("<<tokens 169000>>" + pause)
	w.Lacks(lastRequest(w), "[bed-down]", "handoff")

	old := pane.Say("<<tokens 172000>>" + pause + pause + "<<tokens 201000>>" + pause + pause)
	staysPut(w, pane, old)
	told := lastRequest(w)
	w.Contains(told, "BED-DOWN SOON: your context is at 172,000 of 200,000 tokens (86%)", w.Project+"/.bed-down/alpha.md", "`bed-down now`")
	w.Equal("times told SOON and NOW", []int{strings.Count(told, "BED-DOWN SOON"), strings.Count(told, "BED-DOWN NOW")}, "[1 1]")

	w.Equal("tokens in the event", *heard(w, "step", "BED-DOWN NOW").Session.Tokens, 201000)
	w.BedDown("tick")
	w.Equal("events", len(events(w)), 2)
}

func TestOffSaysNothingAndTheHullScaleHasItsOwnSteps(t *testing.T) {
	w := newWorld(t)
	pane := w.Start(withPlugin(w, "off"))
	w.Set("@bed-down-scale", "hull")
	pane.Say("<<tokens 60000>>" + pause)
	w.BedDown("tick")
	w.Lacks(lastRequest(w), "[bed-down]")
	w.Equal("events", len(events(w)), 0)
	w.Tmux("set-option", "-p", "-t", pane.ID, "@bed-down-auto", "warn")
	pane.Say("<<tokens 60000>>" + pause + "<<tokens 90000>>" + pause)
	w.Contains(lastRequest(w), "Amber: your context is at 60,000 of 200,000 tokens (70% left)", "Red: your context")
}

func TestThreeReliefsInARowWithNobodyAttachedAndThenAStop(t *testing.T) {
	w := newWorld(t)
	// Each successor fills up at once, and when it is asked, writes the next handoff.
	for n := 1; n <= 3; n++ {
		w.Write(w.Path("docs", fmt.Sprint(n)), fmt.Sprintf("# Next action\ngo on\n# Hazards\nLEG-%d\n", n))
	}
	w.Write(w.Path("bin/next-doc"), "#!/bin/sh\ncd "+w.Path("docs")+" && doc=$(ls | head -n 1) && cat $doc >\"$1\" && rm $doc\n")
	w.Rules(
		script.Rule{Match: `Write your handoff to (\S+) now`, Script: "<<bash next-doc $1>>"},
		script.Rule{Match: `You are relieving`, Script: "<<tokens 205000>>"})
	pane := w.Start(withPlugin(w, "on"))
	pane.Enter("<<tokens 210000>>")
	for n := 1; n <= 3; n++ {
		first := w.FirstRequestWith(fmt.Sprint("LEG-", n)).Text
		w.Contains(first, "You are relieving")
		w.Equal("handoffs in the first request", strings.Count(first, "LEG-"), 1)
	}
	heard(w, "needs-you", "3 successors in a row filled up within 10 minutes")
	w.Until("the last relief to finish", func() bool { return strings.Count(w.Read(w.Path("events")), `"relieved"`) == 3 })
	staysPut(w, pane, settled(w, pane))
	w.Contains(lastRequest(w), "do not bed down")
	w.Equal("automatic reliefs", strings.Count(w.BedDown("history", "alpha"), "automatic"), 3)
	w.Equal("clients", w.Tmux("list-clients"), "")
}

func TestASessionIsAskedTwiceAndThenThePersonIsTold(t *testing.T) {
	w := newWorld(t)
	pane := w.Start(withPlugin(w, "on"))
	old := pane.Fill(210000)
	heard(w, "needs-you", "it was asked twice")
	staysPut(w, pane, old)
	w.Equal("times asked", strings.Count(lastRequest(w), "Write your handoff to"), 2)
}

func TestBackgroundWorkHoldsAReliefOffUnlessAnOptionAllowsIt(t *testing.T) {
	w := newWorld(t)
	w.Rules(writesWhenAsked)
	pane := w.Start(withPlugin(w, "on"))
	old := pane.Say("<<background sleep 600>> <<tokens 210000>>")
	heard(w, "needs-you", "work running in the background")
	staysPut(w, pane, old)
	w.Set("@bed-down-auto-stop-background", "on")
	pane.Enter("<<write " + w.Project + "/.bed-down/alpha.md AFTER-THE-SERVER>>")
	heard(w, "relieved", "bedded down")
}

func TestADraftHoldsAReliefOffAndAnUndoneSessionIsSpared(t *testing.T) {
	w := newWorld(t)
	w.Rules(writesWhenAsked)
	w.Set("@bed-down-wait-timeout", "3s")
	pane := w.Start(withPlugin(w, "on"))
	old := pane.Check()
	pane.Enter("OLD-CONVERSATION <<slow 2000>> <<tokens 210000>>")
	pane.Type("half a thought")
	heard(w, "needs-you", "someone is still typing")
	w.Lacks(lastRequest(w), "[bed-down]")
	w.Equal("draft", pane.Box().Draft, "half a thought")

	w.Set("@bed-down-wait-timeout", "1m")
	pane.Press("C-u")
	w.Until("an empty box", func() bool { return pane.Box().Draft == "" })
	pane.Enter("<<say go on>>")
	heard(w, "relieved", "bedded down")
	settled(w, pane)
	w.BedDown("undo", "--pane", pane.ID)
	remembers(w, pane, old)
	staysPut(w, pane, old)
}

func TestAParentIsToldOfItsSubagentAndIsNotRelievedForIt(t *testing.T) {
	w := newWorld(t)
	pane := w.Start(withPlugin(w, "on"))
	old := pane.Check()
	pane.Handoff("ready all along")
	pane.Enter("<<agent [[tokens 205000]] [[bash sleep 1.5]] [[bash sleep 0.6]] [[bash touch done]]>>")
	w.Contains(w.FirstRequestWith(`Your subagent "helper"`).Text, "205,000 of 200,000", "write a brief to "+w.Project+"/.bed-down/brief-")
	w.Until("the subagent to end", func() bool { return w.Run("test", "-e", "done").Code == 0 && pane.Check().Activity == session.Idle })
	staysPut(w, pane, old)
	w.Equal("times told", strings.Count(lastRequest(w), "Your subagent"), 1)
	w.Lacks(lastRequest(w), "your context is at")
}

func TestAnAutomaticCompactionCountsAsNowAndIsPutOffOnce(t *testing.T) {
	w := newWorld(t)
	pane := w.Start(withPlugin(w, "on") + " --autocompact 100000")
	compactIfDue := func() {
		if !world.Real() {
			pane.Enter("/compact auto")
		}
	}
	old := pane.Fill(99000)
	compactIfDue()
	pane.Say("<<say busy with other things>>")
	heard(w, "advice", "at about 99k tokens, before its ceiling; for this model, set @bed-down-budget to 89k")
	w.FirstRequestWith("BED-DOWN NOW: your context has reached the point where the client compacts it")
	compactIfDue()
	pane.Say("<<tokens 30000>>")
	w.Contains(w.Read(old.Transcript), "compact_boundary")

	pane.Enter("<<write " + w.Project + "/.bed-down/alpha.md AFTER-COMPACTION>>")
	heard(w, "relieved", "bedded down")
	w.Equal("times advised", strings.Count(w.Read(w.Path("events")), `"advice"`), 1)
}

func TestThePersonHearsWithoutThePlugin(t *testing.T) {
	w := newWorld(t)
	w.Set("@bed-down-notify", "cat >>"+w.Path("events"))
	terminal := attachLoaded(w)
	pane := w.Start("claude -n alpha --setting-sources '' --permission-mode default")
	w.Tmux("select-window", "-t", "0")
	pane.Fill(172000)
	terminal.Shows(`"alpha" in pane ` + pane.ID + " is at 172,000 of 200,000 tokens (86%): BED-DOWN SOON")
	pane.Enter("<<bash touch file>>")
	terminal.Press("Escape") // tmux runs no status job while it shows a message
	w.Equal("activity in the event", heard(w, "needs-you", "is waiting for you").Session.Activity, "waiting")
}

func TestScheduledPromptsCountAsBackgroundWork(t *testing.T) {
	w := newWorld(t)
	w.RealOnly()
	pane := w.Start(withPlugin(w, "off"))
	pane.Say(`<<tool CronCreate {"cron":"0 0 1 7 *","prompt":"look again"}>>`)
	pane.Handoff("text")
	w.Refused("scheduled prompts", "now", "--pane", pane.ID)
}
