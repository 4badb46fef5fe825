package acceptance

import (
	"strings"
	"testing"

	"bed-down/internal/session"
)

func TestTheBarShowsTheActivePaneWithNoSetUp(t *testing.T) {
	w := newWorld(t)
	w.BedDown("load")
	w.Equal("interval", w.Tmux("show-options", "-gv", "status-interval"), 5)
	terminal := attachLoaded(w)
	alpha := w.Start("claude -n alpha")
	terminal.Shows("▱▱▱▱▱ fresh")
	alpha.Fill(172000)
	terminal.Shows("▰▰▰▰▱ 86% SOON")
	terminal.Shows("\x1b[43m▰▰▰▰▱", "-e")

	beta := w.Start("claude -n beta")
	beta.Fill(210000)
	terminal.Shows("▰▰▰▰▰ 105% NOW")
	w.Set("status-interval", "600") // so that only the switch itself can change the bar
	for window, want := range map[string]string{"0": "", "1": "86% SOON", "2": "105% NOW"} {
		w.Tmux("select-window", "-t", window)
		var bar string
		w.Until("window "+window, func() bool {
			bar = terminal.Bar()
			_, name, _ := strings.Cut(bar, " "+window+":")
			return strings.HasSuffix(strings.Fields(name + " x")[0], "*")
		})
		w.Contains(bar, want)
		w.Equal("figures in the bar", strings.Count(bar, "%"), strings.Count(want, "%"))
	}

	w.Set("status-interval", "1")
	w.Tmux("select-window", "-t", beta.ID)
	beta.Enter("/compact")
	terminal.Shows("┄┄┄┄┄ compacted")
	beta.Await(session.Idle)
	beta.Exit()
	w.Until("the segment to go", func() bool { return !strings.Contains(terminal.Bar(), "compacted") })
}

func TestPlaceholdersMarkWindowsAndCountPanesOutOfSight(t *testing.T) {
	w := newWorld(t)
	w.Set("status-right", "all<#{bed_down_all}> here<#{bed_down}>")
	w.Set("window-status-format", "#I#{bed_down_window}")
	w.Set("pane-border-status", "top")
	w.Set("pane-border-format", "border<#{@bed_down}>")
	terminal := attachLoaded(w)
	w.Start("claude -n full").Fill(200000)
	w.Start("claude -n soon").Fill(170000)
	asking := w.Start("claude -n asking --setting-sources '' --permission-mode default")
	asking.Enter("<<bash touch file>>")
	terminal.Shows("border<▱▱▱▱▱ 10% OK>")
	w.Tmux("select-window", "-t", "0")
	w.Contains(terminal.Shows("all<1 NOW 1 SOON 1 waiting> here<>"), "1● 2◐ 3○")
}

func TestLooksAreOptionsAndNamesStayText(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Set("status-right-length", "120")
	w.Set("@bed-down-format", "{name}|{gauge} {tokens}/{budget} {percent} {verdict}")
	w.Set("@bed-down-ascii", "on")
	w.Set("@bed-down-colour-soon", "magenta")
	w.Set("@bed-down-scale", "hull")
	terminal := attachLoaded(w)
	const name = "#[bg=red]#(touch ran)#{host} ## 50%d;日本"
	pane := w.Start("claude -n '" + name + "'")
	pane.Fill(70000)
	terminal.Shows(name + "|===.. 70k/200k 65% Amber")
	terminal.Shows("\x1b[35m#[bg", "-e")

	w.Set("status-left-length", "60")
	w.Set("status-left", "#(bed-down status --pane '#{pane_id}')")
	w.Set("status-right", "")
	w.Until("the same text from a job", func() bool { return strings.HasPrefix(terminal.Bar(), name+"|") })
	w.Exits(1, "test", "-e", "ran")
}

func TestAnUnchangedTickSetsNothingAndABadOptionShowsNoError(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	pane.Fill(100000)
	w.BedDown("tick")
	w.Tmux("set-hook", "-g", "after-set-option", "set-buffer -b repainted yes")
	w.Equal("output", w.BedDown("tick"), "")
	w.Lacks(w.Tmux("list-buffers"), "repainted")
	pane.Fill(110000)
	w.BedDown("tick")
	w.Contains(w.Tmux("list-buffers"), "repainted")

	w.Set("@bed-down-budget", "plenty")
	w.Equal("output", w.BedDown("tick"), "")
	w.Contains(pane.Format("#{@bed_down}"), "context ?")
	w.Lacks(w.Run("bed-down", "status", "--pane", pane.ID).Stdout, "plenty", "%")
	w.Equal("another pane's segment", w.BedDown("status", "--pane", "%0"), "")
}
