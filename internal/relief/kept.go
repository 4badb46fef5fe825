package relief

import (
	"errors"
	"os"
	"path/filepath"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/proc"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// AgentOption marks the pane of a fleet agent, and holds the agent's folder.
const AgentOption = "@bed_down_agent"

// Keeper starts the sessions of a pane that must never fall to a shell, nor
// copy its launch from the session before. The fleet is one.
type Keeper struct {
	// Expect durably notes that a successor is due, before anything is ended.
	Expect func(Succession) error
	// Command starts the successor. It has at least two words.
	Command []string
}

// Succession is a relief whose successor a Keeper still has to see to work.
type Succession struct {
	Seat        string `json:"seat"`
	Record      string `json:"record"` // its folder
	Predecessor string `json:"predecessor"`
}

// checkKeeper turns away all but the keeper, since the usual successor would start outside the fleet's care.
func checkKeeper(pane tmux.Pane, request *Request) error {
	dir := pane.Values[AgentOption]
	if dir == "" || request.Keeper != nil {
		return nil
	}
	name := filepath.Base(dir)
	refusal := fault.Refused("only the fleet relieves its agents")
	if request.Undo {
		return refusal.Advise("its earlier handoffs are in: bed-down history %s", name)
	}
	return refusal.Advise("run: bed-down fleet send %s 'bed down'", name)
}

// startKept ends the live session and leaves the pane to the keeper's command.
func (p *Plan) startKept(record *seat.Record) (Outcome, error) {
	keeper := p.Request.Keeper
	err := keeper.Expect(Succession{Seat: p.Seat.ID, Record: record.Dir, Predecessor: p.Live.ID})
	if err == nil && !p.unchanged() {
		err = errChanged
	}
	if err == nil {
		err = p.respawn(keeper.Command)
	}
	if err != nil {
		return Outcome{}, p.abandon(record, &briefing{}, err)
	}
	p.awaitEnd()
	return Outcome{Record: *record}, nil
}

// Briefing returns the stored handoff, and what the person typed after it.
func (s *Succession) Briefing() (handoff, typed []byte, err error) {
	typed, _ = os.ReadFile(filepath.Join(s.Record, seat.TypedFile))
	handoff, err = os.ReadFile(filepath.Join(s.Record, seat.HandoffFile))
	return handoff, typed, err
}

// Complete gives the seat to the successor.
func (s *Succession) Complete(next *session.Session) error {
	holder, err := seat.Load(s.Seat)
	if err != nil {
		return err
	}
	record := seat.Record{Dir: s.Record}
	return errors.Join(holder.Take(next), record.Update(func(r *seat.Record) { r.Stage, r.Successor = seat.Done, next.ID }))
}

// Dismiss closes a kept pane with no successor, and returns once its client has gone.
func Dismiss(server tmux.Server, pane tmux.Pane, client proc.Identity) error {
	live, _ := session.InPane(pane)
	_, environment, _ := proc.Command(live.Client.PID)
	if err := server.Kill(pane); err != nil {
		return err
	}
	p := Plan{Live: live, environment: environment}
	p.Next, _ = claude.Launch{Program: []string{"claude"}}.Located(environment)
	p.awaitEnd()
	seeOff(client)
	return nil
}
