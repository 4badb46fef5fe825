package board

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/gauge"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

// By gauge.Level.
var (
	levelInk   = [...]tui.Style{tui.Green, tui.Yellow, tui.Red}
	levelChips = [...]tui.Style{tui.Green, tui.YellowChip, tui.RedChip}
)

var sessionColumns = []column{
	{title: "NAME", least: 10}, {title: "PLACE", least: 6, drop: 4}, {title: "ACTIVITY", drop: 7}, {drop: 2},
	{title: "TOKENS", right: true, drop: 6}, {title: "%", right: true}, {title: "VERDICT"},
	{title: "LEFT", right: true, drop: 5}, {title: "HANDOFF", right: true, drop: 3}, {title: "WIN", right: true, drop: 1},
}

// detail is how much room the cells may take.
type detail struct {
	gauge   int  // cells; with none, the cells are for a pipe
	spelled bool // whole figures and verdicts
}

func detailFor(width int) detail {
	switch {
	case width >= 140:
		return detail{24, true}
	case width >= 120:
		return detail{12, true}
	case width >= 92:
		return detail{10, false}
	}
	return detail{5, false}
}

func none() string { return tui.Faint.On("-") }

func (d detail) sessionRow(e *entry, now time.Time) row {
	cells := []string{tui.Bold.On(e.name()), tui.Label(e.place), e.doing()}
	switch live := &e.Session; {
	case e.Err != nil:
		cells = append(cells, unknownCells()...)
	case live.Activity == session.Ended:
		cells = append(cells, "", none(), none(), "")
	default:
		cells = append(cells, d.readingCells(live, false)...)
	}
	if !e.detailed {
		return row{key: e.Pane.ID, cells: append(cells, "", "", "")}
	}
	age, window := none(), "?"
	if !e.saved.IsZero() {
		age = words.ShortSpan(now.Sub(e.saved))
	}
	if e.window > 0 {
		window = strconv.Itoa(e.window)
	}
	return row{key: e.Pane.ID, cells: append(cells, e.left(now), age, window)}
}

func (d detail) subagentRow(s *subagent, last bool) row {
	branch, style, reading := "├ ", tui.Plain, unknownCells()
	if last {
		branch = "└ "
	}
	if s.Activity == session.Ended {
		style = tui.Faint
	}
	if s.err == nil {
		reading = d.readingCells(&s.Session, s.Activity == session.Ended)
	}
	cells := append([]string{tui.Faint.On(branch) + style.On(nameOf(&s.Session)), "", style.On(s.doing())}, reading...)
	return row{key: subagentKey(s), parent: s.Pane, cells: cells}
}

func subagentKey(s *subagent) string { return s.Pane + "/" + s.ID }

func unknownCells() []string { return []string{"", "?", "?", " unknown"} }

// readingCells returns the gauge, the tokens, the percent and the verdict.
func (d detail) readingCells(s *session.Session, muted bool) []string {
	if !s.Measured() {
		glyph := "▱"
		if s.Reading.State == transcript.Compacted {
			glyph = "┄"
		}
		return []string{tui.Faint.On(strings.Repeat(glyph, d.gauge)), none(), none(), " " + string(s.Reading.State)}
	}
	tokens := s.Reading.Tokens
	figure, count, verdict := s.Limits.Figure(tokens), words.Rounded(tokens), s.Limits.Step(tokens)
	if d.spelled {
		count, verdict = words.Grouped(tokens), s.Limits.LongStep(tokens)
	}
	ink, chip, text := levelInk[s.Level()], levelChips[s.Level()], tui.Plain
	if muted {
		ink, chip, text = tui.Faint, tui.Faint, tui.Faint
	}
	filled := int(min(figure, 100)) * d.gauge / 100
	return []string{
		ink.On(strings.Repeat("▰", filled)) + tui.Faint.On(strings.Repeat("▱", d.gauge-filled)),
		text.On(count), text.On(strconv.FormatInt(figure, 10) + "%"), chip.Chip(verdict),
	}
}

func nameOf(s *session.Session) string {
	const longest = 48
	if name := tui.Label(s.Name); name != "" {
		return words.Clip(name, longest)
	}
	return words.Clip(tui.Label(s.ID), 9)
}

func (e *entry) name() string {
	if e.Session.ID == "" {
		return cmp.Or(e.formerName, "pane "+e.Pane.ID)
	}
	return nameOf(&e.Session)
}

func (e *entry) doing() string {
	switch activity := e.Session.Activity; {
	case e.Err != nil:
		return "?"
	case activity == session.Waiting:
		return tui.CyanChip.On(string(activity))
	case e.pending:
		return tui.Heading.On("relieving")
	case activity == session.Idle, activity == session.Ended:
		return tui.Faint.On(string(activity))
	default:
		return string(activity)
	}
}

func (e *entry) left(now time.Time) string {
	live := &e.Session
	if !live.Measured() {
		return none()
	}
	if live.Reading.Tokens >= live.Limits.Budget {
		return levelInk[gauge.Now].On("over")
	}
	switch left, known := timeLeft(e.recent.Points, live.Limits.Budget, now); {
	case !known:
		return none()
	case left < time.Minute:
		return "<1m"
	default:
		return "~" + words.ShortSpan(left)
	}
}
