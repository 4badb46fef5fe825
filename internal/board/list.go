package board

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/viewer/tui"
)

// list is one kind of thing on the board. The model moves, filters, asks and
// draws; a list supplies rows and says what its keys do. Only the commands that
// it returns may wait for a disk or a process.
type list interface {
	name() string
	// summary follows the board's name on the first line.
	summary() string
	columns() []column
	// rows returns those that match a filter in lower case. It keeps the chosen row, matching or not.
	rows(filter, chosen string, width int) []row
	// empty says what to do when there are no rows.
	empty() []string
	preview(chosen string, width, height int) []string
	// help returns the list's own keys, and notes on its columns.
	help() ([]tui.Key, []string)
	press(key, chosen string) tea.Cmd
	// update gets every message but keys and the mouse: a tick each second, moved, and what its own commands return.
	update(message tea.Msg, chosen string) tea.Cmd
}

// prompter is a list with a key that has the person type a line. A message
// would open the prompt too late, and the first letters would act as keys.
type prompter interface {
	promptFor(key, chosen string) *prompt
}

type prompt struct {
	label, text string
	done        func(text string) tea.Cmd
}

// Messages between the model and its lists.
type (
	tick  struct{}
	moved struct{} // another row is chosen
	// notice replaces the last line until the next key.
	notice struct {
		chip         tui.Style
		label        string
		text, advice string
	}
	// question runs yes if the person presses y.
	question struct {
		text string
		yes  tea.Cmd
	}
	zoom struct{} // the preview takes the rows' room, or gives it back
)

func send(message tea.Msg) tea.Cmd {
	return func() tea.Msg { return message }
}

// tab is a list and the person's place in it.
type tab struct {
	list
	shown  []row
	chosen string // a row's key, so that the choice follows the row when the order changes
	filter string
	top    int
	zoomed bool
}

func (t *tab) index() int {
	return slices.IndexFunc(t.shown, func(r row) bool { return r.key == t.chosen })
}

// reload takes the list's rows again. Only a new filter may hide the chosen one.
func (t *tab) reload(filter string, width int) {
	fallback := ""
	if at := t.index(); at >= 0 {
		fallback = t.shown[at].parent
	}
	kept, refiltered := t.chosen, filter != t.filter
	if t.filter = filter; refiltered {
		kept = ""
	}
	if t.shown = t.rows(filter, kept, width); t.index() < 0 && (refiltered || len(t.shown) > 0) {
		t.chosen = fallback
		t.move(0)
	}
}

func (t *tab) move(by int) {
	if len(t.shown) > 0 {
		t.chosen = t.shown[max(min(t.index()+by, len(t.shown)-1), 0)].key
	}
}

// scroll brings the chosen row into a view of this height.
func (t *tab) scroll(height int) {
	at := t.index()
	t.top = max(min(t.top, at, len(t.shown)-height), at-height+1, 0)
}
