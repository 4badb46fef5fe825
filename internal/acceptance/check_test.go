package acceptance

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/poll"
	"bed-down/internal/session"
)

func TestCheckTellsSessionsInOneDirectoryApart(t *testing.T) {
	w := newWorld(t)
	w.Write(w.Path("bin/wrapper"), "#!/bin/sh\nclaude \"$@\"\necho left\n")
	alpha, unnamed := w.Start("claude -n alpha"), w.Start("wrapper")
	w.Equal("state before a prompt", alpha.Check().State, "fresh")
	w.Contains(w.BedDown("check", "alpha", "--json"), `"tokens":null`, `"percent":null`, `"hull_pct":null`)
	report := alpha.Fill(171204)
	unnamed.Fill(42000)

	w.Equal("check", w.BedDown("check", "--pane", alpha.ID), "alpha  171,204 / 200,000 tokens  85%  BED-DOWN SOON")
	w.Contains(w.Exits(0, "TMUX_PANE="+unnamed.ID, "ctx-check"), "42,000 / 200,000 tokens  21%  OK")
	w.Equal("JSON", w.BedDown("check", "alpha", "--json"), `{"name":"alpha","session_id":"`+report.SessionID+`","pane":"`+alpha.ID+
		`","transcript":"`+report.Transcript+`","activity":"idle","state":"measured","tokens":171204,"budget":200000,`+
		`"percent":85,"verdict":"BED-DOWN SOON","hull_pct":14,"hull":"Critical"}`)
	w.Contains(w.Exits(1, "bed-down", "check", "project"), `no session is named "project"`, "alpha")
	w.Contains(w.Exits(1, "bed-down", "check", "--pane", "%0"), "no Claude Code session")
	w.Contains(w.Exits(1, "bed-down", "check", "--pane", "%999"), "no such tmux pane")
	w.Contains(w.Exits(2, "TMUX_PANE="+alpha.ID, "bed-down", "check", "--pane", ""), "--pane is empty")
}

func TestCheckFollowsClearResumeAndCompact(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha")
	first := pane.Fill(150000)
	pane.Enter("/clear")
	w.Until("a fresh session", func() bool { return pane.Check().State == "fresh" })
	w.Equal("tokens after /clear", *pane.Fill(30000).Tokens, 30000)
	pane.Enter("/resume " + first.SessionID)
	w.Until("the first session", func() bool { return pane.Check().SessionID == first.SessionID })
	w.Equal("tokens after /resume", *pane.Check().Tokens, 150000)
	pane.Enter("/compact")
	w.Until("a compacted session", func() bool { return pane.Check().State == "compacted" })
	w.Lacks(w.BedDown("check", "alpha"), "150,000", "%")
}

func TestCheckByNamePrefersTheLiveSessionAndListsTwins(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha")
	pane.Fill(50000)
	pane.Exit()
	w.Contains(w.BedDown("check", "alpha"), "50,000", "(ended)")
	pane.Launch("claude -n alpha")
	w.Contains(w.BedDown("check", "alpha"), "fresh")

	own := w.Path("home/other-config")
	w.Configure(own, own+"/.claude.json")
	twin := w.Start("CLAUDE_CONFIG_DIR=" + own + " claude -n alpha")
	w.Contains(twin.Fill(60000).Transcript, own)
	w.Contains(w.Exits(1, "bed-down", "check", "alpha"), "ambiguous", "--pane "+pane.ID, "--pane "+twin.ID)
}

func TestBudgetComesFromTheFirstPlaceThatSetsOne(t *testing.T) {
	w := newWorld(t)
	plain, own := w.Start("claude -n plain"), w.Start("CTX_BUDGET=300k claude -n own")
	w.Set("@bed-down-budget", "1M")
	w.Equal("global option", plain.Check().Budget, 1000000)
	w.Tmux("set-option", "-p", "-t", plain.ID, "@bed-down-budget", "150,000")
	w.Equal("pane option", plain.Check().Budget, 150000)
	w.Equal("the session's own", own.Check().Budget, 300000)
	w.Contains(w.Exits(0, "CTX_BUDGET=400000", "bed-down", "check", "own"), "400,000")
	w.Contains(w.Exits(0, "CTX_BUDGET=400000", "bed-down", "check", "own", "--budget", "0.5M"), "500,000")

	w.Contains(w.Exits(2, "bed-down", "check", "own", "--budget", "lots"), `--budget: "lots"`)
	w.Contains(w.Exits(2, "CTX_BUDGET=-1", "bed-down", "check", "own"), `CTX_BUDGET: "-1"`)
	w.Tmux("set-option", "-p", "-t", plain.ID, "@bed-down-budget", "200.000")
	w.Contains(w.Exits(2, "bed-down", "check", "plain"), `@bed-down-budget: "200.000"`)
}

func TestTheAgentSeesItsOwnFigureAndANestedClientIsNotThePane(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n outer")
	w.Tmux("set-option", "-p", "-t", pane.ID, "@bed-down-budget", "100k")
	outer := pane.Fill(90000)
	pane.Say("<<bash cd / && ctx-check>>")
	w.FirstRequestWith("outer  90,000 / 100,000 tokens  90%  BED-DOWN SOON")

	w.Write(w.Path("bin/nested"), "#!/bin/sh\nclaude -p '<<tokens 33000>> <<bash touch "+w.Path("nested")+"; sleep 60>>' </dev/null\n")
	pane.Enter("<<bash nested>>")
	w.Until("the nested client", func() bool { _, err := os.Stat(w.Path("nested")); return err == nil })
	w.Equal("session", pane.Check().SessionID, outer.SessionID)
	w.Equal("tokens", *pane.Check().Tokens, 90000)
}

func TestAStaleEntryAndAnotherServersPaneGiveNoNumber(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha")
	pane.Fill(50000)

	w.Tmux("-L", "second", "-f", "/dev/null", "new-session", "-d", "bash --norc", ";", "new-window", "bash --norc")
	second := "TMUX=" + w.Tmux("-L", "second", "display-message", "-p", "#{socket_path},#{pid},0")
	w.Equal("the same id on the other server", w.Tmux("-L", "second", "display-message", "-p", "#{pane_id}"), pane.ID)
	w.Contains(w.Exits(1, second, "bed-down", "check", "--pane", pane.ID), "no Claude Code session")

	client := pane.Client()
	stale := w.Read(w.Config().EntryPath(client.PID))
	w.Must(syscall.Kill(client.PID, syscall.SIGKILL))
	w.Until("the client to die", func() bool { return !client.Alive() })
	// The pane's shell stands for a process that got the dead client's number.
	shell, _ := strconv.Atoi(pane.Format("#{pane_pid}"))
	reused := strings.Replace(stale, `"pid":`+strconv.Itoa(client.PID), `"pid":`+strconv.Itoa(shell), 1)
	w.Write(w.Config().EntryPath(shell), strings.Replace(reused, `"procStart":"`, `"procStart":"1`, 1))
	w.Contains(w.Exits(1, "bed-down", "check", "--pane", pane.ID), "no Claude Code session")
}

func TestAClientThatHasNotRegisteredIsSaidToBeUnknown(t *testing.T) {
	w := newWorld(t)
	pane := w.Shell()
	w.Write(w.Path("quirk"), "dialog")
	pane.Type("cd " + w.Path("tmp") + " && claude\n") // a folder that is not trusted
	pane.Shows("Enter to confirm")
	w.Contains(w.Exits(1, "bed-down", "check", "--pane", pane.ID), "cannot tell", "not registered")
	w.BedDown("tick")
	w.Contains(pane.Format("#{@bed_down}"), "context ?")
}

func TestAWorktreeSessionIsReadAndRelievedWhereItIs(t *testing.T) {
	w := newWorld(t)
	w.RealOnly()
	w.Exits(0, "sh", "-c", "git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m start")
	pane := w.Start("claude -n alpha -w tree")
	w.Equal("tokens", *pane.Say("<<tokens 64000>> <<bash echo edit > uncommitted>>").Tokens, 64000)
	w.Contains(pane.Handoff("first"), "/worktrees/tree/.bed-down/alpha.md")
	relieve(w, pane, "carry on")
	pane.Say("<<bash echo found-$(cat uncommitted)>>")
	w.FirstRequestWith("found-edit")
	w.Equal("worktrees", strings.Count(w.Exits(0, "git", "worktree", "list"), "\n")+1, 2)
}

func TestAConversationMovedToTheBackgroundIsFollowedAndStopped(t *testing.T) {
	for _, promptedThere := range []bool{false, true} {
		t.Run(fmt.Sprint("prompted there=", promptedThere), func(t *testing.T) {
			w := newWorld(t)
			w.RealOnly()
			pane, _ := ready(w, "")
			pane.Press("Left")
			isWorker := func(entry claude.Entry) bool { return entry.JobID != "" && entry.Name == "alpha" }
			w.Until("the worker", func() bool { return slices.ContainsFunc(w.Config().LiveEntries(), isWorker) })
			pane.Shows("enter to return")
			moved := pane.Await(session.Idle)
			w.Equal("tokens", *moved.Tokens, 171204)
			if promptedThere {
				pane.Press("Enter")
				w.Until("the way back to the conversation", func() bool {
					// Coming back, the client may paint only part of its screen until it is resized.
					w.Tmux("resize-window", "-t", pane.ID, "-R", "1")
					return poll.Until(3*time.Second, func() bool { return pane.Box().AtPrompt })
				})
				moved = pane.Say("<<tokens 180000>> <<bash ctx-check 2>&1 | tee checked>>")
				w.Equal("tokens", *moved.Tokens, 180000)
				w.Contains(w.Read(w.Project+"/checked"), "alpha  1")
			}

			w.Equal("name", relieve(w, pane, "AFTER-PARKING").Name, "alpha")
			w.Equal("the worker still runs", slices.ContainsFunc(w.Config().LiveEntries(), isWorker), false)
			w.BedDown("undo", "--pane", pane.ID)
			remembers(w, pane, moved)
		})
	}
}
