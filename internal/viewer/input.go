package viewer

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/handoff"
	"bed-down/internal/viewer/tui"
)

var keys = []tui.Key{
	{Name: "j/k ↑ ↓", Hint: "scroll", Help: "A line; also the wheel"},
	{Name: "space b", Help: "A page; also PgDn, PgUp"},
	{Name: "d u", Help: "Half a page"},
	{Name: "g G", Help: "The start, the end"},
	{Name: "/", Hint: "search", Help: "Search"},
	{Name: "n N", Help: "Next, previous match"},
	{Name: "e", Hint: "edit", Help: "Open in $EDITOR"},
	{Name: "?", Hint: "help", Help: "Show this help"},
	{Name: "q esc", Hint: "close", Help: "Close"},
}

func (m *model) press(message tea.KeyPressMsg) tea.Cmd {
	key := message.String()
	m.complaint = ""
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case m.helping:
		m.helping = false
	case key == "esc" && (m.search.Focused() || m.search.Value() != ""):
		if !m.search.Focused() {
			m.searchFrom = m.page.top
		}
		m.search.Reset()
		m.search.Blur()
		m.page.search("", m.searchFrom)
	case m.search.Focused() && key == "enter":
		m.search.Blur()
	case m.search.Focused():
		m.typed(message)
	default:
		return m.command(key)
	}
	return nil
}

func (m *model) typed(message tea.Msg) {
	if m.search.Focused() {
		m.search, _ = m.search.Update(message)
		m.page.search(m.search.Value(), m.searchFrom)
	}
}

func (m *model) command(key string) tea.Cmd {
	p := &m.page
	switch key {
	case "q", "esc":
		return tea.Quit
	case "?":
		m.helping = true
	case "e":
		return m.edit()
	case "/":
		m.searchFrom = p.top
		m.search.Reset()
		p.search("", p.top)
		return m.search.Focus()
	case "n":
		p.step(1)
	case "N":
		p.step(-1)
	case "down", "j", "enter", "ctrl+n":
		p.scroll(1)
	case "up", "k", "ctrl+p":
		p.scroll(-1)
	case "pgdown", "space", "f", "ctrl+f":
		p.scroll(p.height)
	case "pgup", "b", "ctrl+b":
		p.scroll(-p.height)
	case "d", "ctrl+d":
		p.scroll(p.height / 2)
	case "u", "ctrl+u":
		p.scroll(-p.height / 2)
	case "home", "g":
		p.scroll(-len(p.lines))
	case "end", "G":
		p.scroll(len(p.lines))
	}
	return nil
}

func (m *model) edit() tea.Cmd {
	if m.standing.pane != "" {
		if err := handoff.MakeFolder(filepath.Dir(m.source.Path)); err != nil {
			m.complaint = err.Error()
			return nil
		}
	}
	// The variable is a command line, as in "code --wait"; the path is never part of one.
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	return tea.ExecProcess(exec.Command("/bin/sh", "-c", editor+` "$1"`, "sh", m.source.Path), func(err error) tea.Msg { return edited{err} })
}
