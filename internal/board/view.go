package board

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/viewer/tui"
)

const (
	linesAboveList  = 2
	smallestPreview = 10
)

// listHeight gives the rows what they need, up to what leaves a useful preview.
func (m *model) listHeight() int {
	room := m.height - linesAboveList - 1
	if m.tab().zoomed {
		return 1
	}
	if room < smallestPreview+4 {
		return max(room-len(m.footer())+1, 1)
	}
	return min(max(len(m.tab().shown), 3), room-max(smallestPreview, room*2/5))
}

func (m *model) View() tea.View {
	if m.width == 0 {
		return tui.Screen(nil, false)
	}
	footer := m.footer()
	lines := tui.Block(append([]string{m.title()}, m.body()...), m.width, m.height-len(footer))
	return tui.Screen(append(lines, tui.Block(footer, m.width, min(len(footer), m.height))...), m.ascii())
}

func (m *model) title() string {
	t, right := m.tab(), ""
	if filter := m.filter.Value(); filter != "" {
		right = tui.Accent.On("/"+tui.Label(filter)) + " "
	}
	if height := m.listHeight(); len(t.shown) > height {
		right += tui.Faint.On(fmt.Sprintf("rows %d-%d of %d ", t.top+1, min(t.top+height, len(t.shown)), len(t.shown)))
	}
	left := " " + tui.Heading.On("bed-down") + "  "
	if len(m.tabs) > 1 {
		left += tui.Chosen.Chip(t.name()) + tui.Faint.On(" tab: "+m.tabs[m.nextTab()].name()) + "  "
	}
	return tui.Spread(left+t.summary(), right, m.width)
}

func (m *model) body() []string {
	t, room := m.tab(), m.height-2
	switch {
	case m.helping:
		_, notes := t.help()
		return tui.Help(m.keys(), notes, m.width, room)
	case len(t.shown) == 0 && m.filter.Value() != "":
		return m.centred([]string{"Nothing matches the filter.", tui.Faint.On("Esc clears it.")}, room)
	case len(t.shown) == 0:
		return m.centred(t.empty(), room)
	}
	table, height := arrange(t.columns(), t.shown, m.width-1), m.listHeight()
	lines := []string{" " + tui.Faint.On(table.header())}
	for _, r := range t.shown[t.top:min(t.top+height, len(t.shown))] {
		mark := " "
		if r.key == t.chosen {
			mark = tui.Accent.On("▌")
		}
		lines = append(lines, mark+table.line(r.cells, r.key == t.chosen))
	}
	lines = tui.Block(lines, m.width, height+1)
	if room-len(lines) > 2*smallestPreview {
		lines = append(lines, "")
	}
	if room -= len(lines); room >= smallestPreview || t.zoomed {
		lines = append(lines, t.preview(t.chosen, m.width, max(room-len(m.footer())+1, 1))...)
	}
	return lines
}

func (m *model) centred(text []string, height int) []string {
	lines := make([]string, max(height-len(text), 0)/2)
	for _, line := range text {
		lines = append(lines, strings.Repeat(" ", max(m.width-ansi.StringWidth(line), 0)/2)+line)
	}
	return lines
}

// footer is one line of hints, or as many as a question or a notice needs to be read whole.
func (m *model) footer() []string {
	switch {
	case m.prompt != nil:
		return []string{m.line.View()}
	case m.question != nil:
		return m.labelled(notice{chip: tui.YellowChip, label: "y/n", text: m.question.text})
	case m.notice != nil:
		return m.labelled(*m.notice)
	case m.filter.Focused():
		return []string{m.filter.View()}
	case m.helping:
		return []string{tui.Faint.On(" Any key goes back.")}
	}
	return []string{tui.Hints(m.keys(), m.width)}
}

func (m *model) labelled(n notice) []string {
	indent := len(n.label) + 4
	lines := tui.Wrap(tui.Bold, tui.Label(n.text), m.width-indent)
	if n.advice != "" {
		lines = append(lines, tui.Wrap(tui.Plain, tui.Label(n.advice), m.width-indent)...)
	}
	lead := " " + n.chip.Chip(n.label)
	for i := range lines {
		lines[i], lead = tui.Fit(lead, indent)+lines[i], ""
	}
	return lines
}
