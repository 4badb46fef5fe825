package status

import (
	"slices"

	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// The options that formats read.
const (
	PaneOption   = "@bed_down"
	WindowOption = "@bed_down_window"
	AllOption    = "@bed_down_all"
)

// Fields lists what Changes needs each pane to have been listed with.
func Fields() []string {
	return slices.Concat([]string{PaneOption, WindowOption, AllOption}, config.Names(config.Measuring, config.Looks))
}

// Draw returns the segment for a pane: nothing unless it runs Claude Code, and never an error's text.
func Draw(finding *session.Finding) string {
	switch look := Look(finding.Pane.Values); {
	case finding.Err == nil:
		return look.Segment(&finding.Session)
	case finding.HasClient():
		return look.Unknown()
	default:
		return ""
	}
}

// Changes returns the commands that bring the options up to date. Setting an
// option repaints the whole screen, so none is set to the value it has.
func Changes(findings []session.Finding) []tmux.Command {
	if len(findings) == 0 {
		return nil
	}
	var commands []tmux.Command
	publish := func(pane *tmux.Pane, option, value string, scope ...string) {
		if pane.Values[option] == value {
			return
		}
		command := append(tmux.Command{"set-option", "-q"}, scope...) // -q: the pane may have closed since
		if value == "" {
			commands = append(commands, append(command, "-u", option))
		} else {
			commands = append(commands, append(command, option, value))
		}
	}
	worst, tally := weigh(findings)
	published := map[string]bool{}
	for i := range findings {
		pane := &findings[i].Pane
		publish(pane, PaneOption, Draw(&findings[i]), "-p", "-t", pane.ID)
		if !published[pane.Window] {
			published[pane.Window] = true
			mark := ""
			if level, hasSession := worst[pane.Window]; hasSession {
				mark = Look(pane.Values).Mark(level)
			}
			publish(pane, WindowOption, mark, "-w", "-t", pane.Window)
		}
	}
	first := &findings[0].Pane
	publish(first, AllOption, Look(first.Values).Summary(tally), "-g")
	return commands
}

func weigh(findings []session.Finding) (worst map[string]gauge.Level, tally Tally) {
	worst = map[string]gauge.Level{}
	for i := range findings {
		finding := &findings[i]
		if finding.Err != nil {
			continue
		}
		level := finding.Session.Level()
		worst[finding.Pane.Window] = max(worst[finding.Pane.Window], level)
		switch level {
		case gauge.Now:
			tally.Now++
		case gauge.Soon:
			tally.Soon++
		case gauge.OK:
		}
		if finding.Session.Activity == session.Waiting {
			tally.Waiting++
		}
	}
	return worst, tally
}
