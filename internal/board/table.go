package board

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/viewer/tui"
)

type column struct {
	title string
	right bool
	// least is how far the column may be cut; 0 means never.
	least int
	// drop orders the columns that a narrow screen does without, 1 first; 0 means never.
	drop int
}

// row is one line of a list. Its first cell is the name.
type row struct {
	key    string // the same for as long as the row stands for the same thing
	parent string // the key to fall back on when the row goes
	cells  []string
}

// layout is the width of each column, 0 for one that is left out.
type layout struct {
	columns []column
	widths  []int
	gap     int
}

// arrange gives each column what it needs, and then takes back what the width lacks.
func arrange(columns []column, rows []row, width int) layout {
	l := layout{columns, make([]int, len(columns)), 2}
	for i, c := range columns {
		l.widths[i] = len(c.title)
	}
	for _, r := range rows {
		for i, cell := range r.cells {
			l.widths[i] = max(l.widths[i], ansi.StringWidth(cell))
		}
	}
	if l.total() > width {
		l.gap = 1
	}
	for drop := 1; l.total() > width; {
		if widest := l.slackest(); widest >= 0 {
			l.widths[widest]--
			continue
		}
		at := slices.IndexFunc(columns, func(c column) bool { return c.drop == drop })
		if at < 0 {
			break
		}
		l.widths[at], drop = 0, drop+1
	}
	return l
}

// slackest returns the column that is furthest above its least width, in proportion, or -1.
func (l layout) slackest() int {
	at := -1
	for i, c := range l.columns {
		if c.least > 0 && l.widths[i] > c.least && (at < 0 || l.widths[i]*l.columns[at].least > l.widths[at]*c.least) {
			at = i
		}
	}
	return at
}

func (l layout) total() int {
	total := -l.gap
	for _, width := range l.widths {
		if width > 0 {
			total += width + l.gap
		}
	}
	return total
}

func (l layout) header() string {
	titles := make([]string, len(l.columns))
	for i, c := range l.columns {
		titles[i] = c.title
	}
	return l.line(titles, false)
}

func (l layout) line(cells []string, chosen bool) string {
	var fitted []string
	for i, cell := range cells {
		switch {
		case l.widths[i] == 0:
		case i == 0 && chosen:
			fitted = append(fitted, tui.Chosen.On(tui.Fit(ansi.Strip(cell), l.widths[i])))
		case l.columns[i].right:
			fitted = append(fitted, tui.FitRight(cell, l.widths[i]))
		default:
			fitted = append(fitted, tui.Fit(cell, l.widths[i]))
		}
	}
	return strings.Join(fitted, strings.Repeat(" ", l.gap))
}
