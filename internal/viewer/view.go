package viewer

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/handoff"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

func (m *model) View() tea.View {
	if m.width == 0 {
		return tui.Screen(nil, false)
	}
	lines := tui.Block(append(m.header(), m.body()...), m.width, m.height-1)
	return tui.Screen(append(lines, tui.Fit(m.footer(), m.width)), false)
}

func (m *model) header() []string {
	title, facts := " "+tui.Heading.On(tui.Label(filepath.Base(m.source.Path))), ""
	if !m.shown.saved.IsZero() {
		facts = tui.Faint.On(words.ShortSpan(time.Since(m.shown.saved))+" old") + " "
	}
	var reasons []string
	if m.standing.pane != "" {
		title += tui.Faint.On("  handoff of " + tui.Label(m.standing.name))
		if blocker, blocked := m.standing.checks.Blocker(); blocked {
			facts += tui.RedChip.Chip("guards refuse") + " "
			reasons = m.paragraph(tui.Red, blocker.Finding)
		} else {
			facts += tui.GreenChip.Chip("guards pass") + " "
		}
	}
	return append(append([]string{tui.Spread(title, facts, m.width)}, reasons...), tui.Rule("", m.width))
}

func (m *model) body() []string {
	switch {
	case m.helping:
		return tui.Help(keys, nil, m.width, m.page.height)
	case m.shown.width == 0:
		return nil
	case errors.Is(m.shown.err, handoff.ErrMissing):
		advice := "It appears here as soon as it is written. Press e to write it yourself."
		return append(m.paragraph(tui.Bold, m.shown.err.Error()+" yet."), m.paragraph(tui.Plain, advice)...)
	case m.shown.err != nil:
		return m.paragraph(tui.Bold, m.shown.err.Error())
	case len(m.shown.lines) == 0:
		return m.paragraph(tui.Faint, "The file is empty.")
	}
	return m.page.visible()
}

func (m *model) paragraph(style tui.Style, text string) []string {
	lines := tui.Wrap(style, tui.Label(text), m.width-2)
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	return lines
}

func (m *model) footer() string {
	p, left, right := &m.page, "", ""
	if len(m.shown.lines) > p.height {
		right = fmt.Sprintf("%d%% ", (p.top+p.height)*100/len(p.lines))
	}
	if m.search.Value() != "" && len(p.matches) == 0 {
		right = "no match  " + right
	} else if len(p.matches) > 0 {
		right = fmt.Sprintf("match %d of %d  %s", p.current+1, len(p.matches), right)
	}
	switch {
	case m.complaint != "":
		left = " " + tui.Red.On(tui.Label(m.complaint))
	case m.search.Focused():
		left = m.search.View()
	case m.search.Value() != "":
		left = " " + tui.Accent.On("/"+tui.Label(m.search.Value())) + tui.Faint.On("  n next  N previous  esc clears")
	default:
		left = tui.Hints(keys, m.width-len(right)-1)
	}
	return tui.Spread(left, tui.Faint.On(right), m.width)
}
