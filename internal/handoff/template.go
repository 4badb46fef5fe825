package handoff

import (
	"fmt"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const (
	goalHeading       = "Goal"
	pathsHeading      = "Paths and files touched"
	nextActionHeading = "Next action"
	ordersHeading     = "Original orders"
	subagentsHeading  = "Subagents"
)

type templateSection struct {
	heading      string
	guidance     string
	flagshipOnly bool
	prefilled    bool
}

var templateSections = []templateSection{
	{ordersHeading, "Word for word. Add any later order that changed them.", true, true},
	{goalHeading, "What is wanted, by whom, and how to tell that it is done.", false, false},
	{"State of the plan", "Each step: done, under way and with whom, or not begun.", true, false},
	{subagentsHeading, "They end with this session. Say what each was told and where its work is.", true, true},
	{"In progress", "What is half done, and exactly where it stands.", false, false},
	{"Concluded, and how it was checked", "Each finding with the command or source that proved it.", false, false},
	{"Ruled out", "What was tried or considered and must not be tried again, and why.", false, false},
	{pathsHeading, "Exact paths, and whether the changes are committed.", false, false},
	{"Decisions and why", "Choices already made, so that they are not made again.", false, false},
	{"Hazards", "What is fragile, what is still running, what must not be touched.", false, false},
	{nextActionHeading, "The first thing to do, concrete enough to start on at once.", false, false},
}

// Template returns an empty handoff for a session. A flagship, which
// coordinates others, also gets its orders and its subagents filled in.
func Template(live *session.Session, flagship bool, orders string) string {
	var doc strings.Builder
	fmt.Fprintf(&doc, "# Handoff: %s\n\n", words.OneLine(live.Name))
	doc.WriteString("<!-- bed-down handoff, version 1. Its reader has none of your context.\n" +
		"     Say what to do next, not what happened. Leave out credentials. -->\n")
	for _, section := range templateSections {
		if section.flagshipOnly && !flagship {
			continue
		}
		fmt.Fprintf(&doc, "\n## %s\n<!-- %s -->\n", section.heading, section.guidance)
		switch section.heading {
		case ordersHeading:
			doc.WriteString(quoted(orders))
		case subagentsHeading:
			doc.WriteString(subagentLines(live))
		}
	}
	return doc.String()
}

// OrdersIn returns the original orders that a flagship's handoff carries, or nothing.
func OrdersIn(doc *Doc) string {
	_, rest, _ := strings.Cut(doc.Text, "\n## "+ordersHeading+"\n")
	rest, _, _ = strings.Cut(rest, "\n## ")
	var orders strings.Builder
	for line := range strings.Lines(rest) {
		if text, isQuoted := strings.CutPrefix(line, ">"); isQuoted {
			orders.WriteString(strings.TrimPrefix(text, " "))
		}
	}
	return strings.TrimSuffix(orders.String(), "\n")
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(text, "\n", "\n> ") + "\n"
}

func subagentLines(live *session.Session) string {
	var lines strings.Builder
	for _, subagent := range claude.Subagents(live.Transcript) {
		state := "running"
		if subagent.Finished {
			state = "finished"
		}
		size := "unreadable"
		if reading, err := transcript.Read(subagent.Transcript); err == nil && reading.State == transcript.Measured {
			size = fmt.Sprintf("%s tokens, %d%% %s", words.Grouped(reading.Tokens),
				live.Limits.Figure(reading.Tokens), live.Limits.LongStep(reading.Tokens))
		} else if err == nil {
			size = string(reading.State)
		}
		fmt.Fprintf(&lines, "- %s (agent-%s): %s, %s\n", words.OneLine(subagent.Name), subagent.ID, state, size)
	}
	return lines.String()
}

// Headings lists the sections that every handoff should have.
func Headings() []string {
	var headings []string
	for _, section := range templateSections {
		if !section.flagshipOnly {
			headings = append(headings, section.heading)
		}
	}
	return headings
}
