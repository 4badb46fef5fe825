package relief

import (
	"os"

	"bed-down/internal/claude"
	"bed-down/internal/guard"
	"bed-down/internal/session"
	"bed-down/internal/words"
)

const mostReliefsOnTask = 3

const backgroundAdvice = "wait for that, or end it with the session: --stop-background"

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
	activity := checkActivity(p.Live.Activity)
	if !activity.Failed && p.Live.HasSchedules() {
		activity = guard.Fail("background", guard.Background, "it has scheduled prompts, which end with it").Advise(backgroundAdvice)
	}
	if p.Request.Keep && activity.Kind == guard.Background {
		activity = guard.Pass("activity", "its background work is kept")
	}
	checks := guard.Checks{activity, p.checkConfinement()}
	if !p.Request.Keep {
		checks = append(checks, p.checkDraft(), p.checkPane())
	}
	return checks
}

// checkFlags keeps a session from granting its successor what it does not have itself.
func (p *Plan) checkFlags() guard.Checks {
	given, _ := claude.ParseFlags(p.Request.Flags, "")
	if others := given.Without("--model", "--fallback-model", "--effort"); len(others) > 0 && p.Inside() {
		return guard.Checks{guard.Fail("flags", guard.Firm, "%s cannot be given from inside the session", others[0].Name()).
			Advise("a session may change only its successor's model and effort")}
	}
	return nil
}

func checkActivity(activity session.Activity) guard.Check {
	switch activity {
	case session.Idle:
		return guard.Pass("activity", "idle")
	case session.Background:
		return guard.Fail("background", guard.Background, "it has work running in the background").Advise(backgroundAdvice)
	case session.Waiting:
		return guard.Fail("activity", guard.Activity, "it is waiting for an answer").Advise("answer it first, or use --force")
	default:
		return guard.Fail("activity", guard.Activity, "it is busy").Advise("wait for its turn to end, or use --force")
	}
}
