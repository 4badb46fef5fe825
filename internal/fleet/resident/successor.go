package resident

import (
	"os"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/session"
	"bed-down/internal/words"
)

// keptHandoff is the last handoff, where the agent can read it and not change it.
const keptHandoff = agent.RulesDir + "/last-handoff.md"

// handoff returns what the next client's system prompt gets.
func (k *keeper) handoff() (string, error) {
	if k.Succession == nil && k.Resume != "" && k.Resume == k.Heir {
		// The same session goes on after a crash or new rules, and its conversation refers to this.
		kept, _, _ := disk.ReadBeneath(k.Path(), keptHandoff, 4<<20)
		return "You have already begun on this; your conversation shows how far you got.\n\n" + string(kept), nil
	}
	if k.Succession == nil || k.Resume == k.Succession.Predecessor {
		return "", nil
	}
	return k.briefing()
}

func (k *keeper) briefing() (string, error) {
	saved, typed, err := k.Succession.Briefing()
	text, _ := words.Decode(saved)
	if len(typed) > 0 {
		text += "\n\nYour user typed this after the handoff was written, and it overrides the handoff:\n\n" + string(typed)
	}
	return text, err
}

// brief sets a successor to work on the handoff that is in its system prompt.
func (k *keeper) brief(live *session.Session) error {
	if live.ID == k.Succession.Predecessor { // the relief never got as far as ending it
		k.Succession = nil
		return k.save()
	}
	if text, err := k.briefing(); err == nil {
		if err := disk.Write(k.Path(keptHandoff), []byte(text)); err != nil {
			return err
		}
		k.Heir = live.ID
	}
	// The seat has a copy. Left here, it could pass for the successor's own.
	_ = os.Remove(k.Path(agent.HandoffFile))
	_ = os.Remove(k.Run(reliefRequestFile))
	_ = k.Succession.Complete(live) // only "bed-down history" depends on it
	return k.notice(live, handoffTurn, "You are relieving a session that has ended on purpose. Its handoff is at the end of your "+
		"system prompt, and stays in "+keptHandoff+". Carry on from its next action; if there is none, say so in a line.")
}
