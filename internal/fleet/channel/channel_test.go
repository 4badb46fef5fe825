package channel

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
)

func TestOutcomeIsLoggedOnceAndLastReadsBack(t *testing.T) {
	a := agent.Agent{Root: home.Root(t.TempDir()), Name: "a"}
	if err := os.MkdirAll(a.Path(agent.LogsDir), 0o700); err != nil {
		t.Fatal(err)
	}
	for i := range 5 {
		for _, kind := range []string{Message, Message, Reply, Interrupted} {
			if _, err := AppendOnce(a, 0, Event{Event: kind, ID: strconv.Itoa(i), Text: strings.Repeat("x", 50_000)}); err != nil {
				t.Fatal(err)
			}
		}
	}
	events, next, err := Last(a, 3, func(Event) bool { return true })
	got := ""
	for _, event := range events {
		got += event.Event + event.ID + " "
	}
	if got != "reply3 message4 reply4 " || next != End(a) || err != nil {
		t.Fatalf("got %q up to %d, %v", got, next, err)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("old text\n" + `{"version":1,"event":"reply","text":"a\n2026-01-01 00:00 you: \u001b[2J"}` + "\n" + `{"version":1,"ev`)
	f.Fuzz(func(t *testing.T, log string) {
		length, err := scan(strings.NewReader(log), func(event Event) {
			if shown := event.Show(agent.Agent{Name: "a"}); strings.Contains(shown, "\x1b") || strings.Count(shown, "\n") != strings.Count(shown, "\n    ") {
				t.Fatalf("shown as %q", shown)
			}
		})
		if err != nil || int(length) != strings.LastIndexByte(log, '\n')+1 {
			t.Fatalf("read %d bytes, %v", length, err)
		}
	})
}
