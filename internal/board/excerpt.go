package board

import (
	"strings"
	"time"

	"bed-down/internal/handoff"
	"bed-down/internal/session"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

const roomForBoth = 28 // lines

// excerpt shows the handoff or the pane's screen, and the other below it if there is room.
func (s *sessions) excerpt(live *session.Session, width, height int) []string {
	first, second := s.dossier.handoffLines, s.dossier.screenLines
	// A session that waits is showing its question, which matters more than any handoff.
	if s.swapped != (live.Activity == session.Waiting) {
		first, second = second, first
	}
	switch {
	case s.dossier.review.Doc.Text == "":
		return s.dossier.screenLines(width, height)
	case height < roomForBoth:
		return first(width, height)
	}
	lines := append(first(width, height*3/5), "")
	return append(lines, second(width, height-len(lines))...)
}

// screenLines keeps the foot of the screen, where the prompt and any question are.
func (d *dossier) screenLines(width, height int) []string {
	var screen []string
	for _, line := range tui.Lines(d.screen) {
		if line != "" || len(screen) > 0 && screen[len(screen)-1] != "" {
			screen = append(screen, line)
		}
	}
	return append([]string{tui.Rule("screen", width)}, screen[max(len(screen)-height+1, 0):]...)
}

// handoffLines marks only headings and code: Glamour would cost the board its quick start.
func (d *dossier) handoffLines(width, height int) []string {
	doc := &d.review.Doc
	facts := " " + words.ShortSpan(time.Since(doc.Saved)) + " old, " + tui.Label(handoff.Shown(doc.Path, d.dir))
	lines := []string{tui.Rule("handoff"+tui.Faint.On(facts), width), tui.Green.On("guards pass")}
	if blocker, blocked := d.review.Checks.Blocker(); blocked {
		lines = append(lines[:1], tui.Wrap(tui.Red, "guards refuse: "+tui.Label(blocker.Finding), width)...)
	}
	fenced := false
	for _, line := range tui.Lines(words.Clip(doc.Text, 4*width*height)) {
		switch heading := strings.TrimLeft(line, "#"); {
		case strings.HasPrefix(line, "```"):
			fenced = !fenced
		case fenced:
			lines = append(lines, tui.Faint.On(line))
		case line == "":
		case heading != line && strings.HasPrefix(heading, " "):
			lines = append(lines, tui.Heading.On(heading[1:]))
		default:
			lines = append(lines, tui.Wrap(tui.Plain, line, width)...)
		}
	}
	return lines[:min(len(lines), height)]
}
