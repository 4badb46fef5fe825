package board

import (
	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fault"
	"bed-down/internal/viewer/tui"
)

type sendFailed struct {
	agent, text string
	err         error
}

func (*agents) help() ([]tui.Key, []string) {
	return []tui.Key{
		{Name: "enter", Hint: "attach", Help: "Wake the agent and go to its session"},
		{Name: "s", Hint: "send", Help: "Send it a message"},
		{Name: "w", Hint: "wake", Help: "Wake it"},
		{Name: "z", Hint: "sleep", Help: "Put it to sleep"},
		{Name: "v", Hint: "channel", Help: "Give its channel the whole board, or take that back"},
		{Name: "[ ]", Help: "Scroll the channel back and forward"},
	}, nil
}

func (a *agents) press(key, chosen string) tea.Cmd {
	if chosen == "" {
		return nil
	}
	switch key {
	case "enter":
		return a.attach(chosen)
	case "w":
		return working("Waking "+chosen+".", func() tea.Msg { return carryOut("fleet", "wake", chosen) })
	case "z":
		return send(question{"Put " + chosen + " to sleep? Its folder stays, and its next session is a fresh one.",
			working("Putting "+chosen+" to sleep.", func() tea.Msg { return carryOut("fleet", "sleep", chosen) })})
	case "v":
		return send(zoom{})
	case "[":
		a.back += a.page
	case "]":
		a.back = max(a.back-a.page, 0)
	}
	return nil
}

func (a *agents) promptFor(key, chosen string) *prompt {
	if key != "s" || chosen == "" {
		return nil
	}
	return &prompt{"#" + chosen, a.unsent[chosen], func(text string) tea.Cmd { return a.post(chosen, text) }}
}

func (a *agents) post(name, text string) tea.Cmd {
	delete(a.unsent, name)
	a.back = 0
	return func() tea.Msg {
		switch sent, err := a.fleet.Send(name, text); {
		case err == nil:
			return notice{tui.GreenChip, "sent", "The reply will show in #" + name + ".", ""}
		case sent.ID != "": // it is queued, and must not be offered again
			return failure(err)
		default:
			return sendFailed{name, text, err}
		}
	}
}

func (a *agents) attach(name string) tea.Cmd {
	return working("Waking "+name+".", func() tea.Msg {
		socket, pane, err := a.fleet.Summon(name)
		if err != nil {
			return failure(err)
		}
		// The same pane number means something else on another server.
		if here, err := a.server.Pane(pane, "socket_path"); err != nil || here.Values["socket_path"] != socket {
			return failure(fault.Failed("%s is on the tmux server %s", name, socket).Advise("go there: bed-down fleet attach %s", name))
		}
		return jump(a.server, a.client, pane)
	})
}
