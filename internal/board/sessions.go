package board

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const (
	noSessions = "No Claude Code session is running on this tmux server."
	howToStart = "Start one in any pane: claude -n NAME"

	finishedShown = 2 // subagents of a folded session
)

// sessions is the list of the server's sessions and their subagents.
type sessions struct {
	server tmux.Server
	client string

	surveyor  *surveyor
	surveying bool
	entries   []entry
	unfolded  map[string]bool // by pane

	dossier    dossier
	compiling  bool
	showScreen bool // even where there is a handoff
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
		if s.surveying = false; message.err != nil {
			s.entries = nil // old figures would pass for new
			return send(failure(message.err))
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
	old, _ := s.find(chosen)
	at := slices.IndexFunc(s.entries, func(e entry) bool { return old != nil && e.Pane.ID == old.Pane.ID })
	if at >= 0 && !slices.ContainsFunc(entries, func(e entry) bool { return e.Pane.ID == old.Pane.ID }) {
		ended := entry{Finding: old.Finding, place: old.place}
		ended.Session.Activity, ended.Err = session.Ended, nil
		entries = slices.Insert(entries, min(at, len(entries)), ended)
	}
	s.entries = entries
}

// find returns the entry that a row belongs to, and the subagent if the row is one's.
func (s *sessions) find(key string) (*entry, *subagent) {
	pane, id, _ := strings.Cut(key, "/")
	at := slices.IndexFunc(s.entries, func(e entry) bool { return e.Pane.ID == pane })
	if at < 0 {
		return nil, nil
	}
	e := &s.entries[at]
	if at = slices.IndexFunc(e.subagents, func(sub subagent) bool { return sub.ID == id }); at >= 0 {
		return e, &e.subagents[at]
	}
	return e, nil
}

func (*sessions) columns() []column { return sessionColumns }

func (*sessions) empty() []string {
	return []string{tui.Bold.On(noSessions), "", howToStart, tui.Faint.On("It appears here as soon as it starts.")}
}

func (s *sessions) rows(filter, chosen string, width int) (rows []row) {
	d, now := detailFor(width), time.Now()
	for i := range s.entries {
		e := &s.entries[i]
		whole := matches(filter, &e.Session, e.name(), e.place, e.Pane.ID, string(e.Session.Activity))
		var below []*subagent
		finished, folded := 0, 0
		for j := range e.subagents {
			sub := &e.subagents[j]
			if sub.Activity == session.Ended {
				finished++
			}
			switch {
			case !whole && !matches(filter, &sub.Session, sub.doing()):
			case whole && finished > finishedShown && !s.unfolded[e.Pane.ID] && subagentKey(sub) != chosen:
				folded++
			default:
				below = append(below, sub)
			}
		}
		if whole || len(below) > 0 {
			rows = append(rows, d.sessionRow(e, now))
		}
		for j, sub := range below {
			rows = append(rows, d.subagentRow(sub, j == len(below)-1 && folded == 0))
		}
		if folded > 0 {
			rows = append(rows, row{e.Pane.ID + "/", e.Pane.ID, []string{tui.Faint.On("└ " + strconv.Itoa(folded) + " more"), "", tui.Faint.On("finished")}})
		}
	}
	return rows
}

// matches reports whether each word of the filter is in the session's name, its verdict or the facts.
func matches(filter string, s *session.Session, facts ...string) bool {
	if filter == "" {
		return true
	}
	verdict := string(s.Reading.State)
	if s.Measured() {
		verdict = s.Limits.Step(s.Reading.Tokens)
	}
	text := strings.ToLower(strings.Join(append(facts, s.Name, verdict), " "))
	return !slices.ContainsFunc(strings.Fields(filter), func(word string) bool { return !strings.Contains(text, word) })
}

func (s *sessions) summary() string {
	type chip struct {
		style tui.Style
		label string
	}
	counts, live := map[chip]int{}, 0
	for i := range s.entries {
		found := &s.entries[i].Session
		if found.Activity == session.Ended {
			continue
		}
		if live++; found.Measured() && found.Level() != gauge.OK {
			counts[chip{levelChips[found.Level()], found.Limits.Step(found.Reading.Tokens)}]++
		}
		if found.Activity == session.Waiting {
			counts[chip{tui.CyanChip, "waiting"}]++
		}
	}
	summary := words.Count(live, "session") + " "
	for _, c := range []chip{
		{tui.RedChip, "NOW"}, {tui.RedChip, "Critical"}, {tui.RedChip, "Red"},
		{tui.CyanChip, "waiting"}, {tui.YellowChip, "SOON"}, {tui.YellowChip, "Amber"},
	} {
		if counts[c] > 0 {
			summary += " " + c.style.Chip(strconv.Itoa(counts[c])+" "+c.label)
		}
	}
	return summary
}
