package board

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/handoff"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

func entryFor(pane, name string, activity session.Activity, finished int) entry {
	live := session.Session{
		Name: name, ID: "id", Pane: pane, Activity: activity, Limits: limits,
		Reading: transcript.Reading{State: transcript.Measured, Tokens: 171_204},
	}
	e := entry{Finding: session.Finding{Pane: tmux.Pane{ID: pane}, Session: live}, place: "a-long-tmux-session:12.3", detailed: true, window: 2}
	for i := range finished {
		live.ID, live.Name, live.Activity = fmt.Sprint(i), fmt.Sprint("helper-", i), session.Ended
		e.subagents = append(e.subagents, subagent{Session: live})
	}
	return e
}

// boardOf returns a model whose commands are never run, so it reaches no tmux.
func boardOf(entries ...entry) (*model, *sessions) {
	list := &sessions{entries: entries, unfolded: map[string]bool{}}
	m := newModel(list)
	m.Update(tea.WindowSizeMsg{Width: 78, Height: 22})
	return m, list
}

func typeInto(m *model, text string) {
	for _, r := range text {
		key := tea.KeyPressMsg{Code: r, Text: string(r)}
		if r < ' ' {
			key.Text = ""
		}
		m.Update(key)
	}
}

func mustShow(t *testing.T, m *model, parts ...string) {
	t.Helper()
	screen := ansi.Strip(m.View().Content)
	for _, part := range parts {
		if !strings.Contains(screen, part) {
			t.Fatalf("missing %q in:\n%s", part, screen)
		}
	}
}

func TestOnlyThePersonMovesTheChoice(t *testing.T) {
	one, two := entryFor("%1", "one", session.Idle, 0), entryFor("%2", "two", session.Idle, 0)
	m, _ := boardOf(one, two)
	typeInto(m, "/idle\rj")
	two.Session.Activity = session.Busy
	m.Update(surveyed{entries: []entry{one, two}})
	mustShow(t, m, "▌two")
	m.Update(surveyed{err: tmux.ErrNoServer})
	m.Update(surveyed{entries: []entry{one, two}})
	mustShow(t, m, "▌two")
	m.Update(surveyed{entries: []entry{one, {Finding: session.Finding{Pane: two.Pane, Err: session.ErrUnknown}}}})
	mustShow(t, m, "▌two", "unknown")
	m.Update(surveyed{entries: []entry{one}})
	mustShow(t, m, "▌two", "ended", "1 session ")
}

func TestFinishedSubagentsFoldAndAreFoundByTheFilter(t *testing.T) {
	m, _ := boardOf(entryFor("%1", "one", session.Idle, 6))
	mustShow(t, m, "├ helper-1", "└ 4 more")
	typeInto(m, " ")
	mustShow(t, m, "└ helper-5")
	typeInto(m, " /helper-4")
	mustShow(t, m, "▌one", "└ helper-4")
}

func TestEveryColumnFitsAPopupOf80(t *testing.T) {
	crowded := entryFor("%1", strings.Repeat("長", 40), session.Background, 0)
	crowded.Session.Reading = transcript.Reading{State: transcript.Compacted}
	m, _ := boardOf(crowded)
	mustShow(t, m, "NAME", "PLACE", "background ┄┄┄┄┄", "TOKENS", "compacted", "LEFT HANDOFF WIN")
}

func TestTabReachesASecondList(t *testing.T) {
	_, first := boardOf(entryFor("%1", "one", session.Idle, 0))
	_, second := boardOf(entryFor("%2", "two", session.Idle, 0))
	m := newModel(first, second)
	m.Update(tea.WindowSizeMsg{Width: 78, Height: 22})
	typeInto(m, "\t")
	mustShow(t, m, "▌two")
}

func FuzzAFrameFillsItsScreenExactly(f *testing.F) {
	for _, size := range [][2]uint8{{1, 1}, {3, 40}, {20, 5}, {69, 17}, {70, 18}, {78, 22}, {200, 60}} {
		f.Add("👩‍💻 ❤️ 日本語 \x1b]2;x\a\n# y\t```", "j?x/a\x1bp", size[0], size[1])
		f.Add("plain", "", size[0], size[1])
	}
	f.Fuzz(func(t *testing.T, text, keys string, width, height uint8) {
		m, list := boardOf(entryFor("%1", text, session.Waiting, 4), entryFor("%2", "two", session.Idle, 0))
		list.dossier = dossier{
			key: "%1", screen: text, points: byMinute(time.Now(), 1, 0, 900, -1), reliefs: seat.Chain{{Summary: text}},
			review: handoff.Review{Doc: handoff.Doc{Path: text, Text: text}},
		}
		m.Update(tea.WindowSizeMsg{Width: max(int(width), 1), Height: max(int(height), 1)})
		typeInto(m, keys)
		for _, message := range []tea.Msg{moved{}, notice{text: text, advice: text}} {
			m.Update(message)
			lines := strings.Split(m.View().Content, "\n")
			if len(lines) != m.height {
				t.Fatalf("%d lines on a screen of %d", len(lines), m.height)
			}
			for _, line := range lines {
				if ansi.StringWidth(line) != m.width || strings.ContainsAny(line, "\a\t\r") || strings.Contains(line, "\x1b]") {
					t.Fatalf("on a screen %d wide: %q", m.width, line)
				}
			}
		}
	})
}
