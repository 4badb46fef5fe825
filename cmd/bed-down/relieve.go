package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"bed-down/internal/guard"
	"bed-down/internal/relief"
	"bed-down/internal/words"
	"bed-down/tmux"
)

// paneTarget is shared by the commands that end a session.
type paneTarget struct {
	Pane           string `placeholder:"ID" help:"A tmux pane, such as %3. By default, $TMUX_PANE."`
	StopBackground bool   `help:"End the session's background work with it."`

	Session string `hidden:""`
	ByKey   bool   `hidden:""`
}

func (t *paneTarget) request(reason string) relief.Request {
	return relief.Request{
		Pane: cmp.Or(t.Pane, os.Getenv("TMUX_PANE")), SessionID: t.Session, Reason: reason, StopBackground: t.StopBackground,
	}
}

// report shows a key's failure in tmux, since a key has no terminal.
func (t *paneTarget) report(err error) error {
	if t.ByKey && err != nil && !errors.Is(err, relief.ErrWithdrawn) {
		relief.Report(tmux.Server{}, t.Pane, err)
	}
	return err
}

type nowCommand struct {
	Handoff string `arg:"" optional:"" help:"The handoff. By default, this seat's."`
	paneTarget
	Task   *string `placeholder:"NAME" help:"Count reliefs on this task, and refuse a fourth. Successors inherit it; '' clears it."`
	DryRun bool    `help:"Show each guard and the command, and change nothing."`
	Force  bool    `help:"Lift the guards on freshness and activity. Refused from inside the session."`

	claudeFlags []string
}

func (*nowCommand) Help() string {
	return "Flags after -- go to the successor, as in: bed-down now -- --model sonnet"
}

func (c *nowCommand) Run() error {
	return c.relieve(false, false)
}

func (c *nowCommand) relieve(newWindow, keep bool) (err error) {
	request := c.request(relief.ByHand)
	request.Task, request.Flags, request.Force, request.NewWindow, request.Keep = c.Task, c.claudeFlags, c.Force, newWindow, keep
	if c.Handoff != "" {
		if request.Handoff, err = filepath.Abs(c.Handoff); err != nil {
			return err
		}
	}
	return c.report(carry(request, c.DryRun))
}

type successorCommand struct {
	nowCommand
	Keep bool `help:"Leave the old session running, under another name."`
}

func (c *successorCommand) Run() error {
	return c.relieve(true, c.Keep)
}

type undoCommand struct {
	paneTarget
	DryRun bool `help:"Show each guard and the command, and change nothing."`
	Force  bool `help:"Lift the guards on activity. Refused from inside the session."`
}

func (c *undoCommand) Run() error {
	request := c.request(relief.Undone)
	request.Undo, request.Force = true, c.Force
	return c.report(carry(request, c.DryRun))
}

func carry(request relief.Request, dryRun bool) error {
	server := tmux.Server{}
	plan, err := relief.Inspect(server, request)
	if err != nil {
		return err
	}
	var later []guard.Kind
	if plan.Inside() {
		later = []guard.Kind{guard.Activity} // it is busy running this very command
	}
	if dryRun {
		plan.Checks.Lifting(later...).Print(os.Stdout)
		fmt.Println("would run:", words.Inert(plan.Command()))
	}
	if err := plan.Refusal(later...); err != nil || dryRun {
		return err
	}
	if plan.InPane() {
		return carryFromOutside(server, plan)
	}
	outcome, err := plan.Carry()
	if err == nil {
		fmt.Println(words.OneLine(outcome.Message))
	}
	return err
}

func carryFromOutside(server tmux.Server, plan *relief.Plan) error {
	inside := plan.Inside()
	if inside && !plan.Request.Undo {
		plan.Request.Reason = relief.ByItself
	}
	job, err := plan.Post(relief.Job{AtOnce: !inside, Unattended: inside})
	if err == nil {
		err = job.Detach(server)
	}
	switch {
	case err != nil:
	case inside:
		fmt.Println("Accepted. End your turn now and run nothing more: this session is replaced as soon as it is idle.")
		if !plan.Request.StopBackground {
			fmt.Println("If you have background commands or subagents running, stop them first, or it will be called off.")
		}
	default:
		job.Await() // normally this process ends with the pane's shell
	}
	return err
}

type askCommand struct {
	paneTarget
	Cancel bool `help:"Call off a bed-down that is waiting for the session."`
}

func (c *askCommand) Run() error {
	if c.Cancel {
		return c.report(c.cancel())
	}
	return c.report(c.ask())
}

func (c *askCommand) ask() error {
	server := tmux.Server{}
	plan, err := relief.Inspect(server, c.request(relief.Asked))
	if err != nil {
		return err
	}
	if err := plan.Refusal(guard.Document, guard.Freshness, guard.Activity); err != nil {
		return err
	}
	job, err := plan.Post(relief.Job{Ask: true})
	if err != nil {
		return err
	}
	c.say(fmt.Sprintf("asking %q for its handoff; it beds down when that is written", plan.Live.Name))
	if plan.InPane() {
		return job.Detach(server)
	}
	outcome, err := job.Run(server)
	if err == nil {
		fmt.Println(words.OneLine(outcome.Message))
	}
	return err
}

func (c *askCommand) cancel() error {
	pane, err := relief.FindPane(tmux.Server{}, c.request("").Pane)
	if err != nil {
		return err
	}
	if relief.Cancel(pane) {
		c.say("cancelled; the session stays")
	} else {
		c.say("no bed-down was waiting in pane " + pane.ID)
	}
	return nil
}

func (c *askCommand) say(line string) {
	if fmt.Println(words.OneLine(line)); c.ByKey {
		_ = tmux.Server{}.Message("", "bed-down: "+words.OneLine(line))
	}
}
