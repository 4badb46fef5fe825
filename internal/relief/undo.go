package relief

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
)

// inspectUndo plans the return of the last session that the seat lost. absent
// says why the pane has no live session, if it has none.
func (p *Plan) inspectUndo(absent error) error {
	if absent != nil {
		if err := p.inspectVacantPane(); err != nil {
			return err
		}
	}
	records, err := p.Seat.Records()
	if err != nil {
		return err
	}
	if last, exists := records.Last(); exists && absent != nil && last.Stage != seat.Failed {
		// A client takes a moment to go after a hang-up.
		poll.Until(3*time.Second, func() bool { return !last.Predecessor.Client.Alive() })
	}
	effective := records.Effective(p.Live.ID)
	p.reliefs = effective.Standing()
	// An undo in a pane with no session ended none.
	var exists bool
	if p.Undoes, exists = slices.DeleteFunc(effective, func(r seat.Record) bool { return r.Predecessor.ID == "" }).Last(); !exists {
		return fault.Refused("nothing to undo in pane %s: no session was relieved from this seat", p.Pane.ID)
	} else if p.Undoes.Predecessor.ID == p.Live.ID {
		return fault.Refused("nothing to undo in pane %s: the session that was last relieved is back already", p.Pane.ID)
	}
	old := &p.Undoes.Predecessor
	p.Next = resuming(old.Launch, old.Config, old.ID)
	_, secret := p.current.Flags.SplitSecrets()
	secret = slices.DeleteFunc(secret, func(flag claude.Flag) bool {
		return !slices.Contains(old.Withheld, flag.Name()) || slices.Contains(old.Superseded, flag.Name())
	})
	p.Next.Flags = append(p.Next.Flags, secret...)
	if claude.ConfigOf(p.environment) != old.Config {
		p.environment = append(p.environment, claude.ConfigDirVariable+"="+string(old.Config))
	}
	p.Checks = append(p.checkLaunch(), checkPredecessor(old, p.Next), checkWithheld(old, secret))
	if absent == nil {
		p.Checks = append(p.Checks, p.checkLive()...)
	} else {
		p.Checks = append(p.Checks, p.checkVacantPane(absent))
	}
	return nil
}

func (p *Plan) inspectVacantPane() (err error) {
	if p.Seat, err = seat.Load(p.Pane.Values[SeatOption]); errors.Is(err, fs.ErrNotExist) {
		return fault.Refused("nothing to undo in pane %s: no session was relieved there", p.Pane.ID)
	} else if err != nil {
		return err
	}
	if caller, err := proc.Get(os.Getpid()); err == nil && proc.Descends(caller.PID, p.Pane.PID) {
		p.Request.Caller = caller.Identity
	}
	// Only a command run at the pane's shell has that shell's later exports.
	for _, pid := range []int{p.Request.Caller.PID, p.Pane.PID, os.Getpid()} {
		if _, p.environment, _ = proc.Command(pid); len(p.environment) > 0 {
			break
		}
	}
	return nil
}

func checkPredecessor(old *seat.Predecessor, resume claude.Launch) guard.Check {
	running := slices.ContainsFunc(old.Config.LiveEntries(), func(entry claude.Entry) bool { return entry.SessionID == old.ID })
	switch {
	case running:
		return guard.Fail("session", guard.Firm, "the predecessor %s is still running", old.ID).Advise("go to it, or end it first")
	case old.State != transcript.Fresh && !resume.Flags.Has("--resume"):
		return guard.Fail("session", guard.Firm, "the predecessor's transcript %s is gone", old.Transcript).
			Advise("its handoff and last screen are still in: bed-down history")
	}
	return guard.Pass("session", "%s can be resumed", old.ID)
}

// checkWithheld stops a resume that would silently lose settings, which may have restricted the session.
func checkWithheld(old *seat.Predecessor, recovered claude.Flags) guard.Check {
	lost := slices.DeleteFunc(slices.Clone(old.Withheld), recovered.Has)
	if len(lost) == 0 {
		return guard.Pass("flags", "as they were")
	}
	return guard.Fail("flags", guard.Activity, "its %s was not stored, since it may hold credentials", strings.Join(lost, " and ")).
		Advise("use --force to go without, or run it yourself with that flag: claude --resume %s", old.ID)
}

func (p *Plan) checkVacantPane(absent error) guard.Check {
	root, err := proc.Get(p.Pane.PID)
	arguments, _, _ := proc.Command(p.Pane.PID)
	caller, _ := proc.Get(p.Request.Caller.PID)
	atPrompt := isShell(arguments) && root.Foreground == root.Group || caller.InForeground() && caller.PID != 0
	if err != nil || errors.Is(absent, session.ErrNone) && atPrompt {
		return guard.Pass("pane", "%s is at a shell prompt", p.Pane.ID)
	}
	return guard.Fail("pane", guard.Activity, "something else is running there").Advise("end it first, or use --force")
}
