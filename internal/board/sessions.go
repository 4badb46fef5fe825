package board

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

const (
	noSessions = "No Claude Code session is running on this tmux server."
	howToStart = "Start one in any pane: claude -n NAME"
)

// sessions is the list of the server's sessions and their subagents.
type sessions struct {
	server tmux.Server
	client string

	surveyor  *surveyor
	surveying bool
	entries   []entry
	err       error
	unfolded  map[string]bool // by pane

	dossier   dossier
	compiling bool
	swapped   bool // the preview favours the other of the handoff and the screen
}

type surveyed struct {
	entries []entry
	err     error
}

// newSessions takes the readings at once, so that the first frame has them.
func newSessions(server tmux.Server, client string) (s *sessions, err error) {
	s = &sessions{server: server, client: client, surveyor: newSurveyor(server), unfolded: map[string]bool{}}
	s.entries, err = s.surveyor.glance()
	return s, err
}

func (s *sessions) ascii() (on bool) {
	if len(s.entries) > 0 {
		on, _ = config.Values(s.entries[0].Pane.Values).Switch(config.ASCII)
	}
	return on
}

func (s *sessions) update(message tea.Msg, chosen string) tea.Cmd {
	switch message := message.(type) {
	case tick:
		if !s.surveying {
			s.surveying = true
			return func() tea.Msg {
				entries, err := s.surveyor.survey()
				return surveyed{entries, err}
			}
		}
	case surveyed:
		if s.surveying, s.err = false, message.err; s.err != nil {
			s.entries = nil // old figures would pass for new
			return nil
		}
		s.replace(message.entries, chosen)
		return s.compile(chosen)
	case moved:
		return s.compile(chosen)
	case dossier:
		if s.dossier, s.compiling = message, false; message.key != chosen {
			return s.compile(chosen)
		}
	}
	return nil
}

// replace keeps a chosen session that has gone, as ended, so that the next key cannot fall on its neighbour.
func (s *sessions) replace(entries []entry, chosen string) {
	pane, _, _ := strings.Cut(chosen, "/")
	if was, is := indexOf(s.entries, pane), indexOf(entries, pane); was >= 0 {
		old := &s.entries[was]
		if is >= 0 {
			entries[is].formerName = old.name()
		} else {
			ended := entry{Finding: old.Finding, place: old.place, formerName: old.name()}
			ended.Session.Activity, ended.Err = session.Ended, nil
			entries = slices.Insert(entries, min(was, len(entries)), ended)
		}
	}
	s.entries = entries
}

// find returns the entry that a row belongs to, and the subagent if the row is one's.
func (s *sessions) find(key string) (*entry, *subagent) {
	pane, id, _ := strings.Cut(key, "/")
	at := indexOf(s.entries, pane)
	if at < 0 {
		return nil, nil
	}
	e := &s.entries[at]
	if at = slices.IndexFunc(e.subagents, func(sub subagent) bool { return sub.ID == id }); at >= 0 {
		return e, &e.subagents[at]
	}
	return e, nil
}

func (*sessions) name() string      { return "sessions" }
func (*sessions) columns() []column { return sessionColumns }

func (s *sessions) empty() []string {
	if s.err != nil {
		return []string{tui.Red.On(fault.Line(s.err))}
	}
	return []string{tui.Bold.On(noSessions), "", howToStart, tui.Faint.On("It appears here as soon as it starts.")}
}

func indexOf(entries []entry, pane string) int {
	return slices.IndexFunc(entries, func(e entry) bool { return e.Pane.ID == pane })
}
