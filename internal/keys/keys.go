// Package keys is what the keys after the prefix do: ask the person, then run the same code as the commands.
package keys

import (
	"strconv"

	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/relief"
	"bed-down/internal/session"
	"bed-down/tmux"
)

// Press is one key pressed in a pane by a client.
type Press struct {
	Server tmux.Server
	Self   string // the path of bed-down
	Pane   string
	Client string
}

// Relieve offers what is open to the pane's session: a relief, or asking for the handoff first.
func (k Press) Relieve(newWindow bool) error {
	plan, err := relief.Inspect(k.Server, relief.Request{Pane: k.Pane, NewWindow: newWindow})
	if err != nil {
		return err
	}
	if cancel, pending := Cancel(plan); pending {
		return k.confirm(cancel, nil)
	}
	if !newWindow && plan.Checks.BlockedBy(guard.Document, guard.Freshness) {
		return k.confirm(Ask(plan))
	}
	return k.confirm(Relieve(plan))
}

// Undo offers to bring back the pane's last session.
func (k Press) Undo() error {
	plan, err := relief.Inspect(k.Server, relief.Request{Pane: k.Pane, Undo: true})
	if err != nil {
		return err
	}
	return k.confirm(Undo(plan))
}

// Board shows the board in a popup.
func (k Press) Board() error {
	return k.Server.Popup(k.Client, 150, 48, k.Self, "board", "--client", k.Client)
}

// View shows the handoff of the pane's seat in a popup.
func (k Press) View() error {
	pane, err := k.Server.Pane(k.Pane)
	if err == nil {
		_, err = session.InPane(pane)
	}
	if err != nil {
		return err
	}
	return k.Server.Popup(k.Client, 104, 48, k.Self, "view", "--pane", k.Pane)
}

func (k Press) confirm(offer Offer, refusal error) error {
	if refusal != nil {
		return refusal
	}
	const answers = " (y/n)"
	columns := 80
	clients, _ := k.Server.Query(tmux.Command{"list-clients", "-F"}, "client_name", "client_width")
	for _, client := range clients {
		if client[0] == k.Client {
			columns, _ = strconv.Atoi(client[1])
		}
	}
	return k.Server.Confirm(k.Client, offer.Within(columns-len(answers)-1)+answers, tmux.Background(append([]string{k.Self}, offer.Arguments...)...))
}

// Explain shows why a key did nothing.
func (k Press) Explain(err error) {
	_ = k.Server.Message(k.Client, "bed-down: "+fault.Line(err))
}
