package board

import (
	"strings"
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fleet"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

const refreshInterval = time.Second

type model struct {
	tabs          []*tab
	current       int
	width, height int
	ascii         func() bool

	filter   textinput.Model
	helping  bool
	notice   *notice
	question *question
	prompt   *prompt
	line     textinput.Model // what is typed at the prompt
	clicked  time.Time
}

// Show runs the board until the person leaves it. client is the tmux client that a jump moves, if it is known.
func Show(server tmux.Server, client string) error {
	sessions, err := newSessions(server, client)
	if err != nil {
		return err
	}
	lists := []list{sessions}
	if f := fleet.Open(); f.Root.HasAgents() {
		lists = append(lists, newAgents(f, server, client))
	}
	m := newModel(lists...)
	m.ascii = sessions.ascii
	return tui.Run(m)
}

func newModel(lists ...list) *model {
	m := &model{filter: tui.NewSearch(), line: tui.NewSearch(), ascii: func() bool { return false }}
	for _, l := range lists {
		m.tabs = append(m.tabs, &tab{list: l})
	}
	return m
}

func (m *model) tab() *tab { return m.tabs[m.current] }

func (*model) Init() tea.Cmd { return nil }

func tickIn(wait time.Duration) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return tick{} })
}

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var commands []tea.Cmd
	before, chosen := m.tab(), m.tab().chosen
	switch message := message.(type) {
	case tea.EnvMsg, tea.ColorProfileMsg:
		return m, nil
	case tea.WindowSizeMsg:
		if m.width == 0 {
			// The full survey waits for the first frame, so as not to share the processor with it.
			commands = append(commands, tickIn(40*time.Millisecond))
		}
		m.width, m.height = max(message.Width, 1), max(message.Height, 1)
	case tea.KeyPressMsg:
		commands = append(commands, m.press(message))
	case tea.MouseMsg:
		commands = append(commands, m.mouse(message))
	case tea.PasteMsg:
		m.filter, _ = m.filter.Update(message)
		m.line, _ = m.line.Update(message)
	case zoom:
		m.tab().zoomed = !m.tab().zoomed
	case notice:
		m.notice = &message
	case question:
		if !m.filter.Focused() && m.prompt == nil { // where a y would be meant as a letter
			m.question, m.helping = &message, false
		}
	default:
		if _, ticked := message.(tick); ticked {
			commands = append(commands, tickIn(refreshInterval))
		}
		for _, t := range m.tabs {
			commands = append(commands, t.update(message, t.chosen))
		}
	}
	t := m.tab()
	t.reload(strings.ToLower(strings.TrimSpace(m.filter.Value())), m.width)
	t.scroll(m.listHeight())
	if t != before || t.chosen != chosen {
		commands = append(commands, t.update(moved{}, t.chosen))
	}
	return m, tea.Batch(commands...)
}
