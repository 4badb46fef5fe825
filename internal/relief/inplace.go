package relief

import (
	"errors"
	"fmt"
	"syscall"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// startInPlace ends the live session and starts the next in its pane.
func (p *Plan) startInPlace(record *seat.Record, brief *briefing) (session.Session, error) {
	berth, err := p.newBerth(record, brief.prompt, p.fallbacks())
	if err == nil {
		defer berth.close()
		_, err = p.server.Run(tmux.Command{"set-option", "-p", "-t", p.Pane.ID, SeatOption, p.Seat.ID})
	}
	crashPoint("marked")
	if err == nil && !p.unchanged() {
		err = errChanged
	}
	if err == nil {
		err = p.respawn(berth.command)
	}
	if err != nil {
		return session.Session{}, p.abandon(record, brief, err)
	}
	crashPoint("hung-up")
	p.awaitEnd()
	crashPoint("ended")
	if err := berth.handOver(record); err != nil {
		return session.Session{}, fault.Failed("%q was ended, but nothing could be started in pane %s: %w", p.Live.Name, p.Pane.ID, err).
			Advise("%s", p.recoveryAdvice())
	}
	crashPoint("handed-over")
	return p.awaitNext(p.Pane.ID, record, brief)
}

func (p *Plan) respawn(command []string) error {
	err := p.server.Respawn(p.Pane, command[0], command[1:]...)
	// tmux may have acted and then failed to say so; the record must stay if it did.
	if now, lookErr := p.server.Pane(p.Pane.ID); err != nil && !errors.Is(err, tmux.ErrPaneChanged) && (lookErr != nil || now.PID != p.Pane.PID) {
		err = nil
	}
	return err
}

// awaitEnd returns once the old client has let go of its name and its transcript.
func (p *Plan) awaitEnd() {
	if job := p.Live.Entry.JobID; job != "" {
		worker, _ := proc.Get(p.Live.Entry.PID)
		claude.StopJob(p.Next.Program, p.environment, job)
		seeOff(worker.Identity)
	}
	seeOff(p.Live.Client.Identity)
}

// seeOff waits for a process that was told to go, and insists if it ignores that.
func seeOff(process proc.Identity) {
	for _, insist := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL, 0} {
		if process.PID <= 0 || poll.Until(4*time.Second, func() bool { return !process.Alive() }) {
			return
		}
		_ = syscall.Kill(process.PID, insist)
	}
}

func (p *Plan) recoveryAdvice() string {
	return fmt.Sprintf("bring the old session back with: bed-down undo --pane %s", p.Pane.ID)
}
