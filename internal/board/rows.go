package board

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/gauge"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

const finishedShown = 2 // subagents of a folded session

func (s *sessions) rows(filter, chosen string, width int) (rows []row) {
	d, now := detailFor(width), time.Now()
	for i := range s.entries {
		e := &s.entries[i]
		whole := e.Pane.ID == chosen || matches(filter, &e.Session, e.name(), e.place, e.Pane.ID, string(e.Session.Activity))
		var below []*subagent
		finished, folded := 0, 0
		for j := range e.subagents {
			sub := &e.subagents[j]
			if sub.Activity == session.Ended {
				finished++
			}
			switch {
			case subagentKey(sub) == chosen:
				below = append(below, sub)
			case !whole && !matches(filter, &sub.Session, sub.doing()):
			case whole && finished > finishedShown && !s.unfolded[e.Pane.ID]:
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
	return hasEveryWord(filter, append(facts, s.Name, verdict)...)
}

func hasEveryWord(filter string, facts ...string) bool {
	text := strings.ToLower(strings.Join(facts, " "))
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
