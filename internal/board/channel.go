package board

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"bed-down/internal/fault"
	"bed-down/internal/viewer/tui"
)

const eventsShown = 200

// excerptOfChannel is the end of one agent's channel.
type excerptOfChannel struct {
	agent  string
	events []string
	err    error
}

// readChannel reads one channel at a time, so a held key piles nothing up.
func (a *agents) readChannel(name string) tea.Cmd {
	if a.reading || name == "" {
		return nil
	}
	a.reading = true
	return func() tea.Msg {
		events, err := a.fleet.Channel(name, eventsShown)
		return excerptOfChannel{name, events, err}
	}
}

// preview shows the channel with its newest line last, and below it why messages are held.
func (a *agents) preview(chosen string, width, height int) []string {
	title := tui.Bold.On("#" + chosen)
	if a.channel.agent != chosen {
		return []string{tui.Rule(title, width)}
	}
	var foot []string
	if member, _ := a.find(chosen); member.Held != "" {
		foot = tui.Wrap(tui.Red, "held: "+tui.Label(member.Held), width-2)
	}
	if a.channel.err != nil {
		foot = tui.Wrap(tui.Red, fault.Line(a.channel.err), width-2)
	} else if len(a.channel.events) == 0 {
		foot = append(foot, tui.Faint.On("Nothing has been said yet. Press s to send a message."))
	}
	room := max(height-1-len(foot), 1)
	lines := a.channel.lastLines(room+a.back, width-2)
	a.page, a.back = max(room-2, 1), min(a.back, max(len(lines)-room, 0))
	if a.back > 0 {
		title += tui.Faint.On(" " + strconv.Itoa(a.back) + " lines back")
	}
	lines = lines[:len(lines)-a.back]
	return append([]string{tui.Rule(title, width)}, indented(append(lines[max(len(lines)-room, 0):], foot...))...)
}

// lastLines wraps only as much as is needed for count lines, since one event can be 256 KiB.
func (c *excerptOfChannel) lastLines(count, width int) (lines []string) {
	for at := len(c.events) - 1; at >= 0 && len(lines) < count; at-- {
		text := tui.Lines(c.events[at])
		for i := len(text) - 1; i >= 0 && len(lines) < count; i-- {
			lines = append(tui.Wrap(tui.Plain, text[i], width), lines...)
		}
	}
	return lines
}
