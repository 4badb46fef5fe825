package relief

import (
	"errors"
	"fmt"
	"os"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/handoff"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// Plan is a request checked against the pane as it is now. Making one changes nothing.
type Plan struct {
	Request Request
	Pane    tmux.Pane
	// Live is the session to end. It is empty for an undo in a pane that has none.
	Live   session.Session
	Seat   seat.Seat
	Checks guard.Checks
	// Review is the handoff, for a relief.
	Review handoff.Review
	// Undoes is the record whose predecessor comes back, for an undo.
	Undoes seat.Record
	// Next starts the session that takes over, without its prompt.
	Next claude.Launch

	server       tmux.Server
	reliefs      seat.Chain // those that stand
	task         string
	current      claude.Launch // starts a client like the live one
	environment  proc.Environment
	startTimeout time.Duration
}

// Inspect runs every guard for a request. A guard that fails is in the plan's
// checks; the error is for a pane with nothing to judge, and for bad settings.
func Inspect(server tmux.Server, request Request) (*Plan, error) {
	pane, err := FindPane(server, request.Pane)
	if err == nil {
		err = checkKeeper(pane, &request)
	}
	if err != nil {
		return nil, err
	}
	p := &Plan{Request: request, Pane: pane, server: server}
	if p.startTimeout, err = p.Options().Duration(config.StartTimeout); err != nil {
		return nil, err
	}
	var absent error
	switch p.Live, absent = session.InPane(pane); {
	case absent != nil && (!request.Undo || request.SessionID != ""):
		return nil, fault.Refused("%w", absent).Advise("see what each pane holds: bed-down doctor")
	case request.SessionID != "" && request.SessionID != p.Live.ID:
		return nil, fault.Refused("pane %s now holds another session", pane.ID)
	case absent == nil:
		err = p.inspectLive()
	}
	if err == nil && request.Undo {
		err = p.inspectUndo(absent)
	} else if err == nil {
		err = p.inspectRelief()
	}
	p.Checks = p.Checks.Lifting(request.lifts()...)
	return p, err
}

func (p *Plan) inspectLive() (err error) {
	if err = p.Live.Measure(p.Options(), config.CallerOverrides("")...); err != nil {
		return err
	}
	if p.Seat, err = seat.Of(&p.Live); err != nil {
		return err
	}
	p.current, p.environment, err = launchOf(p.server, p.Pane, &p.Live)
	return err
}

func (p *Plan) inspectRelief() error {
	records, err := p.Seat.Records()
	if err != nil {
		return err
	}
	p.reliefs = records.Effective(p.Live.ID).Standing()
	if p.task = p.reliefs.Task(); p.Request.Task != nil {
		p.task = *p.Request.Task
	}
	if p.Review, err = handoff.Judge(p.Request.Handoff, &p.Live, &p.Seat, p.Options()); err != nil {
		return err
	}
	if p.Next, err = withFlags(p.current, p.Request.Flags); err != nil {
		return err
	}
	p.Checks = append(p.checkLaunch(), p.checkTask())
	p.Checks = append(p.Checks, p.checkFlags()...)
	p.Checks = append(p.Checks, p.Review.Checks...)
	p.Checks = append(p.Checks, p.checkLive()...)
	return nil
}

// Options returns the settings in force in the pane.
func (p *Plan) Options() config.Values {
	return p.Pane.Values
}

// Mode returns the permission mode that the next session starts in, or nothing if it is the user's default.
func (p *Plan) Mode() claude.Mode {
	return p.Next.Flags.Mode()
}

// Refusal returns the error for the first guard that blocks the plan, other
// than those of the given kinds, or nil.
func (p *Plan) Refusal(except ...guard.Kind) error {
	if p.Request.Force && p.Inside() {
		return fault.Refused("%s: --force is refused from inside the session", p.declining()).
			Advise("satisfy the guards, or have the person run it from another pane")
	}
	blocker, blocked := p.Checks.Lifting(except...).Blocker()
	if !blocked {
		return nil
	}
	return fault.Refused("%s: %s", p.declining(), blocker.Finding).Advise("%s", blocker.Advice)
}

func (p *Plan) declining() string {
	if p.Request.Undo {
		return fmt.Sprintf("not undoing in pane %s", p.Pane.ID)
	}
	return fmt.Sprintf("not replacing %q", p.Live.Name)
}

// Inside reports whether this process was started by the session that the plan ends.
func (p *Plan) Inside() bool {
	return p.Live.ID != "" && p.Live.HoldsCaller()
}

// InPane reports whether carrying out the plan would end this process too.
func (p *Plan) InPane() bool {
	return p.Inside() || proc.Descends(os.Getpid(), p.Pane.PID)
}

// Command returns the command line that would start the next session, with
// values that may hold credentials hidden.
func (p *Plan) Command() string {
	shown := p.Next
	var secret claude.Flags
	shown.Flags, secret = shown.Flags.SplitSecrets()
	for _, flag := range secret {
		shown.Flags = append(shown.Flags, claude.Flag{flag.Name(), "(hidden)"})
	}
	prompt := ""
	if !p.Request.Undo {
		prompt = "(bed-down's prompt, with a copy of " + handoff.Shown(p.Review.Doc.Path, p.Live.Dir) + ")"
	}
	return tmux.ShellWords("cd", shown.Dir) + " && " + tmux.ShellWords(shown.Command(prompt)...)
}

// errChanged reports that the session moved between the guards and the kill.
var errChanged = errors.New("it became active at the last moment")
