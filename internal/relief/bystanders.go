package relief

import (
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/guard"
	"bed-down/internal/proc"
	"bed-down/internal/talk"
)

const forceAdvice = "deal with that first, or use --force"

// checkPane protects whatever else lives in the pane, since all of it would be hung up on.
func (p *Plan) checkPane() guard.Check {
	root, _ := proc.Get(p.Pane.PID)
	client := p.Live.Client
	if client.Stopped {
		return guard.Fail("pane", guard.Activity, "it is suspended, and its pane is being used for something else").Advise(forceAdvice)
	}
	if client.Terminal != root.Terminal {
		return guard.Fail("pane", guard.Activity, "it runs inside another program, such as an editor, that would be ended too").Advise(forceAdvice)
	}
	check := guard.Pass("pane", "%s holds only this session", p.Pane.ID)
	for _, pid := range (&proc.Tree{}).Descendants(root.PID) {
		job, err := proc.Get(pid)
		if err != nil || job.Group == root.Group || job.Group == client.Group || job.Terminal != root.Terminal ||
			proc.Descends(pid, client.PID) || proc.Descends(client.PID, pid) {
			continue
		}
		switch name := jobName(pid); {
		case name == "":
		case job.Stopped:
			return guard.Fail("pane", guard.Activity, "%s is suspended in its pane, and would be ended too", name).Advise(forceAdvice)
		default:
			check = guard.Fail("pane", guard.Background, "its pane's shell is also running %s", name).Advise(backgroundAdvice)
		}
	}
	return check
}

// jobName is empty for the helpers that shell prompts keep running, which hold no work.
func jobName(pid int) string {
	arguments, _, _ := proc.Command(pid)
	if len(arguments) == 0 || isShell(arguments) || strings.HasPrefix(filepath.Base(arguments[0]), "gitstatusd") {
		return ""
	}
	return filepath.Base(arguments[0])
}

// checkDraft refuses to end what the screen, which is all that gets stored, does not show.
func (p *Plan) checkDraft() guard.Check {
	hidden := talk.Look(p.server, p.Pane.ID).Hidden
	if slices.ContainsFunc((&proc.Tree{}).Descendants(p.Live.Client.PID), func(pid int) bool {
		arguments, _, _ := proc.Command(pid)
		return claude.EditsDraft(arguments)
	}) {
		hidden = "its draft is open in an editor"
	}
	if hidden != "" {
		return guard.Fail("draft", guard.Activity, "%s", hidden).Advise(forceAdvice)
	}
	return guard.Pass("draft", "nothing unsent is hidden")
}

// checkConfinement notices a sandbox that the next session, started with no wrapper, would be outside of.
func (p *Plan) checkConfinement() guard.Check {
	root, _ := proc.Get(p.Pane.PID)
	if own, servers := proc.Confinement(p.Live.Client.PID), proc.Confinement(root.Parent); own != servers && own != "" && servers != "" {
		return guard.Fail("wrapper", guard.Activity, "a wrapper confines it, and would not confine its successor").
			Advise("start the successor yourself in the same way, or use --force")
	}
	return guard.Pass("wrapper", "none that confines it")
}
