package relief

import (
	"os"

	"bed-down/internal/guard"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/words"
)

const mostReliefsOnTask = 3

// checkLaunch also makes the next session's program an absolute path.
func (p *Plan) checkLaunch() guard.Checks {
	var program, directory guard.Check
	var err error
	if p.Next, err = p.Next.Located(p.environment); err != nil {
		program = guard.Fail("program", guard.Firm, "%v", err).Advise("install Claude Code again")
	} else {
		program = guard.Pass("program", "%s", p.Next.Program[0])
	}
	if info, err := os.Stat(p.Next.Dir); err != nil || !info.IsDir() {
		directory = guard.Fail("directory", guard.Firm, "its directory %s is gone", p.Next.Dir).Advise("create it again")
	} else {
		directory = guard.Pass("directory", "%s", p.Next.Dir)
	}
	return guard.Checks{program, directory}
}

func (p *Plan) checkTask() guard.Check {
	if p.task == "" {
		return guard.Pass("task", "none is set")
	}
	made := p.reliefs.OnTask(p.task)
	if made >= mostReliefsOnTask {
		return guard.Fail("task", guard.Firm, "the task %q has had %s and is not done", p.task, words.Count(made, "relief")).
			Advise("re-scope it and name the new task with --task NAME, or clear it with --task ''")
	}
	return guard.Pass("task", "relief %d of %d on %q", made+1, mostReliefsOnTask, p.task)
}

func (p *Plan) checkLive() guard.Checks {
	if p.Request.Keep && p.Live.Activity == session.Background {
		return guard.Checks{p.checkPane(), guard.Pass("activity", "its background work is kept")}
	}
	return guard.Checks{p.checkPane(), checkActivity(p.Live.Activity)}
}

func checkActivity(activity session.Activity) guard.Check {
	switch activity {
	case session.Idle:
		return guard.Pass("activity", "idle")
	case session.Background:
		return guard.Fail("background", guard.Background, "it has work running in the background").
			Advise("wait for it, or end it with the session: --stop-background")
	case session.Waiting:
		return guard.Fail("activity", guard.Activity, "it is waiting for an answer").Advise("answer it first, or use --force")
	default:
		return guard.Fail("activity", guard.Activity, "it is busy").Advise("wait for its turn to end, or use --force")
	}
}

// checkPane protects whatever else lives in the pane, since all of it would be hung up on.
func (p *Plan) checkPane() guard.Check {
	root, _ := proc.Get(p.Pane.PID)
	var finding string
	switch client := p.Live.Client; {
	case client.Stopped:
		finding = "it is suspended, and its pane is being used for something else"
	case client.Terminal != root.Terminal:
		finding = "it runs inside another program, such as an editor, that would be ended too"
	case session.CountClients(p.Pane.PID) > 1:
		finding = "another session is suspended in the same pane"
	default:
		return guard.Pass("pane", "%s holds only this session", p.Pane.ID)
	}
	return guard.Fail("pane", guard.Activity, "%s", finding).Advise("deal with that first, or use --force")
}
