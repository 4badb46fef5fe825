package board

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

const (
	tallestPlot = 24
	sideBySide  = 70 // columns
)

// preview puts the plot and the chain on the left, and the handoff or the screen on the right.
func (s *sessions) preview(chosen string, width, height int) []string {
	e, sub := s.find(chosen)
	if e == nil {
		return nil
	}
	subject, d := subjectOf(e, sub), &s.dossier
	title := tui.Bold.On(e.name())
	if sub != nil {
		title = tui.Bold.On(nameOf(subject)) + tui.Faint.On(" subagent of "+e.name())
	} else if subject.Measured() && subject.Activity != session.Ended {
		title += tui.Faint.On(" " + words.Grouped(subject.Reading.Tokens) + " / " + words.Grouped(subject.Limits.Budget))
	}
	if d.key != chosen || d.transcript != subject.Transcript {
		return []string{tui.Rule(title, width)}
	}
	leftWidth := width
	if width >= sideBySide {
		leftWidth = width * 11 / 20
	}
	left := append([]string{tui.Rule(title, leftWidth)}, d.past(subject, leftWidth-1, height-1)...)
	if leftWidth == width {
		return left
	}
	left = tui.Block(left, leftWidth, height)
	for i, line := range s.excerpt(subject, width-leftWidth-2, height) {
		left[i] += "  " + line
	}
	return left
}

func (d *dossier) past(subject *session.Session, width, height int) []string {
	var lines []string
	if d.err != nil {
		lines = indented(tui.Wrap(tui.Red, fault.Line(d.err), width-1))
	}
	if subject.Limits.Budget == 0 {
		return lines
	}
	chain := d.chain(subject, max(height/5, height-tallestPlot-1))
	if len(chain) > 0 && height > smallestPreview {
		chain = slices.Insert(chain, 0, "")
	}
	room := min(height-len(lines)-len(chain), tallestPlot)
	return slices.Concat(lines, tui.Block(plot(d.points, subject.Limits, width, room), width, room), chain)
}

// chain lists the seat's sessions, one to a line, or all on one line if there is no room.
func (d *dossier) chain(live *session.Session, room int) []string {
	if len(d.reliefs) == 0 {
		return nil
	}
	size := string(live.Reading.State)
	if live.Measured() {
		size = words.Rounded(live.Reading.Tokens)
	}
	if room < 2 {
		line := tui.Bold.On(size + " now")
		for _, relief := range slices.Backward(d.reliefs[max(len(d.reliefs)-3, 0):]) {
			line = sizeOf(&relief) + tui.Faint.On(" → ") + line
		}
		return []string{" " + tui.Faint.On(words.Count(len(d.reliefs), "relief")+": ") + line}
	}
	var lines []string
	for i, relief := range d.reliefs {
		lines = append(lines, fmt.Sprintf(" %s %s %s  %4s  %s", tui.Accent.On("▲"), tui.Faint.On(fmt.Sprintf("%2d", i+1)),
			clock(relief.At), sizeOf(&relief), tui.Faint.On(tui.Label(relief.Reason+": "+relief.Summary))))
	}
	lines = append(lines, tui.Bold.On(fmt.Sprintf("   %2d now    %4s", len(lines)+1, size)))
	return lines[max(len(lines)-room, 0):]
}

func sizeOf(relief *seat.Record) string {
	return strings.TrimSuffix(relief.Predecessor.Size(), " tokens")
}

func indented(lines []string) []string {
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	return lines
}

// clock writes a time of today as such, and any other with its day.
func clock(at time.Time) string {
	if at = at.Local(); at.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return at.Format("15:04")
	}
	return at.Format("Jan 2 15:04")
}
