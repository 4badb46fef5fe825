package viewer

import (
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"bed-down/internal/disk"
	"bed-down/internal/viewer/tui"
)

// Polling the path, unlike watching the file, sees a rename, a new folder and a file server's writes.
const (
	lookInterval  = 250 * time.Millisecond
	judgeInterval = 3 * time.Second
)

type model struct {
	source        Source
	width, height int

	shown     version
	loading   bool
	isHandoff bool // or was: a seat is empty for a moment during a relief
	judging   bool
	judged    time.Time
	standing  standing

	page       page
	search     textinput.Model
	searchFrom int
	helping    bool
	complaint  string
}

// version is one state of the file, rendered at one width.
type version struct {
	path  string
	stamp disk.Stamp
	width int
	saved time.Time
	lines []string
	err   error
}

type (
	look   struct{}
	edited struct{ err error }
)

// Show runs the viewer until the person leaves it.
func Show(source Source) error {
	return tui.Run(&model{source: source, search: tui.NewSearch()})
}

func (m *model) Init() tea.Cmd {
	return tea.Tick(lookInterval, func(time.Time) tea.Msg { return look{} })
}

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var command tea.Cmd
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
		command = m.load()
	case look:
		command = tea.Batch(m.Init(), m.load())
		if m.isHandoff && time.Since(m.judged) > judgeInterval {
			command = tea.Batch(command, m.judge())
		}
	case version:
		// An editor may take the file away for a moment; the place is kept for its return.
		if m.shown, m.loading = message, false; len(message.lines) > 0 {
			m.page.replace(message.lines)
		}
		m.judged = time.Time{}
		command = m.judge()
	case standing:
		m.isHandoff = m.isHandoff || message.pane+m.source.Pane != ""
		if m.standing, m.judging = message, false; m.source.Pane != "" && message.path != "" {
			m.source.Path = message.path
		}
	case edited:
		if message.err != nil {
			m.complaint = "the editor failed: " + message.err.Error()
		}
	case tea.KeyPressMsg:
		command = m.press(message)
	case tea.PasteMsg:
		m.typed(message)
	case tea.MouseWheelMsg:
		m.page.scroll(map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[message.Button])
	}
	m.page.height = max(m.height-len(m.header())-1, 1)
	m.page.scroll(0)
	return m, command
}

// load renders the file again if it or the width has changed, away from the keys and the drawing.
func (m *model) load() tea.Cmd {
	path, stamp := m.source.Path, disk.StampOf(m.source.Path)
	if m.loading || m.width == 0 || path == m.shown.path && stamp == m.shown.stamp && m.width == m.shown.width {
		return nil
	}
	m.loading = true
	next := version{path: path, stamp: stamp.ToKeep(), width: m.width}
	return func() tea.Msg {
		var text string
		if text, next.saved, next.err = read(path); text != "" {
			next.lines = render(path, text, next.width)
		}
		return next
	}
}

func (m *model) judge() tea.Cmd {
	if m.judging {
		return nil
	}
	m.judging, m.judged = true, time.Now()
	source, last := m.source, m.standing.pane
	return func() tea.Msg { return source.standing(last) }
}
