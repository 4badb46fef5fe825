package resident

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"bed-down/internal/config"
	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/gauge"
	"bed-down/internal/handoff"
	"bed-down/internal/proc"
	"bed-down/internal/relief"
	"bed-down/internal/session"
)

const (
	reliefRequestFile = "bed-down"
	// An agent that was asked in vain is asked again once it has grown by this many tokens.
	askAgainAfter = 10_000
)

// RequestRelief is the agent's own tool. The relief follows once its turn is over.
func RequestRelief(a agent.Agent) error {
	k, err := load(a)
	if err != nil {
		return err
	}
	if k.Pane == nil || !proc.Descends(os.Getpid(), k.Pane.Process.PID) {
		return errors.New("a routine's session ends by itself, and has no successor")
	}
	if _, err := k.copyHandoff(); err != nil {
		return fmt.Errorf("write %s first: %w", agent.HandoffFile, err)
	}
	return k.requestRelief()
}

func (k *keeper) requestRelief() error {
	return disk.Write(k.Run(reliefRequestFile), nil)
}

func (k *keeper) reliefRequested() bool {
	_, err := os.Stat(k.Run(reliefRequestFile))
	return err == nil
}

// copyHandoff puts the handoff out of the agent's reach, so that the relief opens nothing that the agent can swap.
func (k *keeper) copyHandoff() (string, error) {
	data, info, err := disk.ReadBeneath(k.Path(), agent.HandoffFile, handoff.LargestDoc)
	if err != nil {
		return "", err
	}
	path := k.Run(agent.HandoffFile)
	if err := disk.Write(path, data); err != nil {
		return "", err
	}
	return path, os.Chtimes(path, time.Time{}, info.ModTime())
}

// mindCeiling relieves a session that has asked for it, and asks one that is full for its handoff.
func (k *keeper) mindCeiling(live *session.Session) (acted bool, err error) {
	if live.Activity != session.Idle {
		return false, nil // its background work would be lost
	}
	if k.reliefRequested() {
		return true, k.relieve(live)
	}
	tokens := live.Reading.Tokens
	if !live.Measured() || tokens == k.Measured {
		return false, nil
	}
	pane, err := k.server().Pane(k.Pane.ID, config.Names(config.Measuring)...)
	if err != nil {
		return false, err
	}
	if err := live.Measure(pane.Values); err != nil {
		k.Measured = tokens
		return false, errors.Join(k.report("its ceiling cannot be told: "+err.Error()), k.save())
	}
	if live.Level() != gauge.Now || k.Asked > 0 && tokens >= k.Asked && tokens < k.Asked+askAgainAfter {
		k.Measured = tokens
		return false, k.save()
	}
	return true, k.notice(live, askTurn, fmt.Sprintf("Your context is full, and a fresh session will take over. "+
		"Bring context.md up to date. Then write your handoff to %s for a reader with none of your context: "+
		"what to do next, not what happened, under these headings: %s. Then call mcp__host__bed_down and end your turn.",
		k.Path(agent.HandoffFile), strings.Join(handoff.Headings(), "; ")))
}

func (k *keeper) relieve(live *session.Session) error {
	outcome, err := k.carryRelief(live)
	_ = os.Remove(k.Run(reliefRequestFile))
	if err != nil {
		k.Succession = nil
		return errors.Join(k.report("it did not bed down: "+err.Error()), k.save())
	}
	pane, err := k.server().Pane(k.Pane.ID, paneFacts...)
	if err != nil {
		return err
	}
	return errors.Join(k.log(channel.Relief, "it bedded down at "+outcome.Record.Predecessor.Size()), k.adopt(pane))
}

func (k *keeper) carryRelief(live *session.Session) (relief.Outcome, error) {
	path, err := k.copyHandoff()
	if errors.Is(err, fs.ErrNotExist) {
		return relief.Outcome{}, fault.Failed("it wrote no %s", agent.HandoffFile)
	} else if err != nil {
		return relief.Outcome{}, fault.Failed("its handoff cannot be used: %w", err)
	}
	command, err := k.command()
	if err != nil {
		return relief.Outcome{}, err
	}
	expect := func(next relief.Succession) error {
		k.Succession, k.Resume, k.Measured, k.Asked = &next, "", 0, 0
		return k.save()
	}
	plan, err := relief.Inspect(k.server(), relief.Request{
		Pane: k.Pane.ID, SessionID: live.ID, Reason: "by itself", Handoff: path, Keeper: &relief.Keeper{Expect: expect, Command: command},
	})
	if err != nil {
		return relief.Outcome{}, err
	}
	return plan.Carry()
}
