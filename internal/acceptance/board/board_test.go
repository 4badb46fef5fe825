package board

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"bed-down/internal/board"
	"bed-down/internal/claude"
	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func reports(w *world.World) (all []board.Report) {
	w.Helper()
	w.Must(json.Unmarshal([]byte(w.BedDown("board", "--json")), &all))
	return all
}

func TestPipedItPrintsEverySessionMostUrgentFirst(t *testing.T) {
	w := newWorld(t)
	w.Equal("JSON of no sessions", w.BedDown("board", "--json"), "[]")
	w.Contains(w.BedDown("board"), "claude -n NAME")
	calm, _ := start(w, "calm", 30000)
	full, _ := start(w, "full", 204000)
	calm.Say("<<agent [[tokens 50000]]>>")
	calm.Await(session.Idle)
	calm.Enter("<<agent [[tokens 172000]] [[bash true]] [[slow 120000]] >>")
	var all []board.Report
	w.Until("a running and a finished subagent", func() bool {
		all = reports(w)
		return len(all) == 2 && len(all[1].Subagents) == 2 && all[1].Subagents[0].Tokens != nil && all[1].Activity == session.Background
	})
	want, _ := json.Marshal(full.Check())
	got, _ := json.Marshal(all[0].Report)
	w.Equal("the first reading", string(got), string(want))
	w.Contains(w.BedDown("board", "--json"), `"subagents":[]`)
	running, finished := all[1].Subagents[0], all[1].Subagents[1]
	w.Equal("running", []any{running.Name, running.Activity, *running.Tokens, running.Verdict}, "[helper busy 172000 BED-DOWN SOON]")
	w.Equal("finished", []any{finished.Activity, *finished.Tokens}, "[ended 50000]")

	table := w.BedDown("board")
	w.Lacks(table, "\x1b")
	w.Contains(squeezed(table), "full main:2 idle 204,000 102% BED-DOWN NOW over - 1 calm main:1 background",
		"├ helper running 172,000 86% BED-DOWN SOON └ helper finished 50,000 25% OK")
	w.Set("@bed-down-scale", "hull")
	w.Contains(squeezed(w.BedDown("board")), "204,000 0% Critical", "50,000 75% Green")
}

func TestBadInputToTheBoardIsNamed(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Contains(w.Exits(2, "bed-down", "board", "--jsno"), "--jsno", "bed-down board --help")
	w.Contains(w.Exits(2, "CTX_BUDGET=lots", "bed-down", "board"), "CTX_BUDGET")
	w.Contains(w.Exits(1, "TMUX_TMPDIR="+w.Path("tmp"), "bed-down", "board"), "no tmux server")
	start(w, "alpha", 30000)
	w.Set("@bed-down-budget", "plenty")
	w.Contains(w.Exits(2, "bed-down", "board", "--json"), "@bed-down-budget")
	openBoard(w, 120, 30).Shows(`@bed-down-budget: "plenty"`)
}

func TestTheBoardFollowsItsRowAndJumps(t *testing.T) {
	w := newWorld(t)
	terminal := openBoard(w, 80, 24)
	terminal.Shows("Start one in any pane")
	alpha, _ := start(w, "alpha", 171204)
	showsRow(w, terminal, "▌alpha main:1 idle ▰▰▰▰▱ 171k 85% SOON")
	beta, _ := start(w, "beta", 204000)
	showsRow(w, terminal, "204k 102% NOW over - 1 │ │▌alpha")
	terminal.Shows("200k┤")

	terminal.Press("?")
	terminal.Shows("Wake a successor in a new window")
	terminal.Press("x", "/", "b", "e")
	hides(w, terminal, "171k")
	terminal.Press("z")
	terminal.Shows("Nothing matches")
	terminal.Press("Escape")
	terminal.Shows("▌beta")

	beta.Exit()
	showsRow(w, terminal, "▌beta main:2 ended")
	terminal.Press("j")
	hides(w, terminal, "ended")
	terminal.Press("Enter")
	hides(w, terminal, "q close")
	w.Equal("the pane in front", w.Tmux("list-clients", "-F", "#{pane_id}"), alpha.ID)
}

func TestADoubleClickJumpsToAnotherTmuxSession(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Set("mouse", "on")
	start(w, "alpha", 171204)
	terminal := openBoard(w, 80, 24)
	far := w.Pane(w.Tmux("new-session", "-d", "-s", "far", "-P", "-F", "#{pane_id}", "-c", w.Project, "bash --norc"))
	w.Tmux("split-window", "-t", far.ID, "bash --norc")
	far.Launch("claude -n beta")
	above, _, _ := strings.Cut(terminal.Shows("far:0.0"), "far:0.0")
	click := fmt.Sprintf("\x1b[<0;5;%[1]dM\x1b[<0;5;%[1]dm", strings.Count(above, "\n")+1)
	terminal.Press("-l", click)
	terminal.Shows("▌beta")
	terminal.Press("-l", click+click)
	hides(w, terminal, "q close")
	w.Equal("the pane in front", w.Tmux("list-clients", "-F", "#{pane_id}"), far.ID)
}

func TestForeignTextStaysTextAndColumnsStayStraight(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Tmux("set-environment", "-g", "NO_COLOR", "1")
	pane, report := start(w, "日本語🚀", 171204)
	pane.Handoff("# Plan\n\x1b]2;TAKEN\a\x1b[31mTEXT\n")
	subagent := claude.SubagentOf(report.Transcript, "a1").Transcript
	w.Write(subagent, "")
	w.Write(strings.TrimSuffix(subagent, "jsonl")+"meta.json", `{"name":"\u001b[31mred\nline"}`)
	terminal := openBoard(w, 200, 60)
	terminal.Shows("�]2;TAKEN��[31mTEXT")
	screen := terminal.Shows("└ �[31mred line")
	w.Contains(screen, "▌日本語🚀"+strings.Repeat(" ", 7)+"  main:1")
	row := ""
	for line := range strings.Lines(terminal.Screen("-e")) {
		if strings.Contains(line, "main:1") { // the row, and not tmux's message about the same session
			row = line
		}
	}
	w.Contains(row, "BED-DOWN SOON")
	w.Lacks(row, "\x1b[33m", "\x1b[43m")
	w.Lacks(w.BedDown("board"), "\x1b")
	w.Set("@bed-down-ascii", "on")
	terminal.Shows("====....")
}
