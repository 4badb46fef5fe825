package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fleet"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
	"bed-down/tmux"
)

var agentColumns = []column{
	{title: "AGENT", least: 12}, {title: "STATE"}, {title: "QUEUE", right: true},
	{title: "TOKENS", right: true, drop: 2}, {title: "CONTEXT.MD", right: true, drop: 1}, {title: "NOTE", least: 8, drop: 3},
}

// removed is the state of a chosen agent that has left the fleet.
const removed = "removed"

// agents is the list of the fleet.
type agents struct {
	fleet  fleet.Fleet
	server tmux.Server
	client string

	members []fleet.Member // nil until they are first read
	listing bool
	unsent  map[string]string // by agent, so that a send that failed need not be typed again

	channel excerptOfChannel
	reading bool
	back    int // how many lines the channel is scrolled back
	page    int
}

type listed []fleet.Member

func newAgents(f fleet.Fleet, server tmux.Server, client string) *agents {
	return &agents{fleet: f, server: server, client: client, unsent: map[string]string{}}
}

func (*agents) name() string      { return "fleet" }
func (*agents) columns() []column { return agentColumns }

func (a *agents) update(message tea.Msg, chosen string) tea.Cmd {
	switch message := message.(type) {
	case tick:
		if !a.listing {
			a.listing = true
			return func() tea.Msg { return listed(a.fleet.List()) }
		}
	case listed:
		a.listing, a.members = false, message
		if _, found := a.find(chosen); !found && chosen != "" { // or the next key would fall on its neighbour
			a.members = append(a.members, fleet.Member{Name: chosen, State: removed})
		}
		slices.SortStableFunc(a.members, func(x, y fleet.Member) int { return cmp.Compare(urgency(&x), urgency(&y)) })
		return a.readChannel(chosen)
	case moved:
		a.back = 0
		return a.readChannel(chosen)
	case excerptOfChannel:
		if a.channel, a.reading = message, false; message.agent != chosen {
			return a.readChannel(chosen)
		}
	case sendFailed:
		a.unsent[message.agent] = message.text
		return send(failure(message.err))
	}
	return nil
}

func (a *agents) find(name string) (fleet.Member, bool) {
	if at := slices.IndexFunc(a.members, func(m fleet.Member) bool { return m.Name == name }); at >= 0 {
		return a.members[at], true
	}
	return fleet.Member{}, false
}

func needsPerson(m *fleet.Member) bool {
	return m.Held != "" || m.State == string(session.Waiting)
}

func urgency(m *fleet.Member) int {
	return slices.Index([]bool{needsPerson(m), m.Queue > 0, m.Pane != "", true}, true)
}

func (a *agents) rows(filter, chosen string, _ int) (rows []row) {
	for i := range a.members {
		m := &a.members[i]
		if m.Name == chosen || hasEveryWord(filter, m.Name, m.Session, m.State, m.Held) {
			rows = append(rows, row{key: m.Name, cells: agentCells(m)})
		}
	}
	return rows
}

func agentCells(m *fleet.Member) []string {
	state, queue, tokens, note := m.State, none(), none(), ""
	switch m.State {
	case string(session.Waiting):
		state = tui.CyanChip.On(state)
	case resident.StateAsleep, removed:
		state = tui.Faint.On(state)
	}
	if m.Queue > 0 {
		queue = strconv.Itoa(m.Queue)
	}
	if m.Tokens != nil {
		tokens = words.Rounded(*m.Tokens)
	}
	if m.Held != "" {
		note = tui.Red.On(tui.Label(m.Held))
	} else if m.Outlier {
		note = "large context.md"
	}
	return []string{tui.Bold.On(m.Name), state, queue, tokens, words.Bytes(m.ContextBytes), note}
}

func (a *agents) summary() string {
	if a.members == nil {
		return ""
	}
	all, awake, held := 0, 0, 0
	for i := range a.members {
		m := &a.members[i]
		if m.State != removed {
			all++
		}
		if m.Pane != "" {
			awake++
		}
		if needsPerson(m) {
			held++
		}
	}
	parts := []string{words.Count(all, "agent") + ", " + strconv.Itoa(awake) + " awake"}
	if held > 0 {
		parts = append(parts, tui.CyanChip.Chip(strconv.Itoa(held)+" held"))
	}
	return strings.Join(parts, "  ")
}

func (a *agents) empty() []string {
	if a.members == nil {
		return nil
	}
	return []string{tui.Bold.On("The fleet has no agents."), "", "Add one: bed-down fleet add HOST"}
}
