package board

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

const doubleClick = 400 * time.Millisecond

func (m *model) keys() []tui.Key {
	own, _ := m.tab().help()
	keys := slices.Concat([]tui.Key{{Name: "↑ ↓ j k", Help: "Move; also g, G, PgUp, PgDn, the wheel and a click"}}, own)
	if len(m.tabs) > 1 {
		keys = append(keys, tui.Key{Name: "tab", Hint: m.tabs[m.nextTab()].name(), Help: "Swap between the sessions and the fleet"})
	}
	return append(keys,
		tui.Key{Name: "/", Hint: "filter", Help: "Filter by name, place, activity or verdict"},
		tui.Key{Name: "?", Hint: "help", Help: "Show this help"},
		tui.Key{Name: "q esc", Hint: "close", Help: "Close the board; esc clears a filter first"})
}

func (m *model) press(message tea.KeyPressMsg) tea.Cmd {
	key, asked := message.String(), m.question
	m.notice, m.question = nil, nil
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case m.prompt != nil:
		return m.typeAtPrompt(message)
	case asked != nil && (key == "y" || key == "Y"):
		return asked.yes
	case asked != nil, m.helping:
		m.helping = false
	case key == "esc" && (m.filter.Focused() || m.filter.Value() != ""):
		m.filter.Reset()
		m.filter.Blur()
	case m.filter.Focused() && key == "enter":
		m.filter.Blur()
	case m.filter.Focused() && !slices.Contains([]string{"up", "down", "ctrl+p", "ctrl+n"}, key):
		m.filter, _ = m.filter.Update(message)
	default:
		return m.command(key)
	}
	return nil
}

func (m *model) nextTab() int { return (m.current + 1) % len(m.tabs) }

func (m *model) openPrompt(p *prompt) {
	if m.prompt = p; p == nil {
		return
	}
	m.line.Prompt, m.line.CharLimit = " "+tui.Accent.On(words.Clip(p.label, m.width/3))+" ", 0
	m.line.SetWidth(max(m.width-ansi.StringWidth(m.line.Prompt)-2, 1))
	m.line.SetValue(p.text)
	m.line.CursorEnd()
	m.line.Focus()
}

func (m *model) typeAtPrompt(message tea.KeyPressMsg) tea.Cmd {
	key, done := message.String(), m.prompt.done
	if key != "enter" && key != "esc" {
		m.line, _ = m.line.Update(message)
		return nil
	}
	m.prompt = nil
	m.line.Blur()
	if key == "esc" || strings.TrimSpace(m.line.Value()) == "" {
		return nil
	}
	return done(m.line.Value())
}

func (m *model) command(key string) tea.Cmd {
	t := m.tab()
	switch key {
	case "q", "esc":
		return tea.Quit
	case "?":
		m.helping = true
	case "/":
		return m.filter.Focus()
	case "tab":
		m.current = m.nextTab()
		m.filter.Reset()
	case "up", "k", "ctrl+p":
		t.move(-1)
	case "down", "j", "ctrl+n":
		t.move(1)
	case "pgup", "ctrl+u":
		t.move(-m.listHeight())
	case "pgdown", "ctrl+d":
		t.move(m.listHeight())
	case "home", "g":
		t.move(-len(t.shown))
	case "end", "G":
		t.move(len(t.shown))
	default:
		if list, asks := t.list.(prompter); asks {
			m.openPrompt(list.promptFor(key, t.chosen))
		}
		return t.press(key, t.chosen)
	}
	return nil
}

func (m *model) mouse(message tea.MouseMsg) tea.Cmd {
	t, mouse := m.tab(), message.Mouse()
	_, click := message.(tea.MouseClickMsg)
	line := mouse.Y - linesAboveList
	switch {
	case m.question != nil, m.prompt != nil: // the row that was asked about stays chosen
	case m.helping:
		m.helping = !click
	case mouse.Button == tea.MouseWheelUp:
		t.move(-1)
	case mouse.Button == tea.MouseWheelDown:
		t.move(1)
	case click && mouse.Button == tea.MouseLeft && line >= 0 && line < min(m.listHeight(), len(t.shown)-t.top):
		key := t.shown[t.top+line].key
		if key == t.chosen && time.Since(m.clicked) < doubleClick {
			return t.press("enter", key)
		}
		t.chosen, m.clicked, m.notice = key, time.Now(), nil
	}
	return nil
}
