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

func TestAnOutcomeQuotesItsMessageOnlyIfAnotherCameBetween(t *testing.T) {
	conversation := Conversation{Agent: agent.Agent{Name: "a"}}
	for _, step := range []struct{ kind, id, text, want string }{
		{Message, "1", "one", "you: one"}, {Reply, "1", "yes", "a: yes"},
		{Message, "2", "two", "you: two"}, {Message, "3", "three", "you: three"},
		{Interrupted, "2", "cut", "-- [re: two] interrupted: cut"}, {Reply, "3", "no", "a: [re: three] no"},
	} {
		if got := conversation.Show(Event{Event: step.kind, ID: step.id, Text: step.text}); !strings.HasSuffix(got, " "+step.want) {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("old text\n" + `{"version":1,"event":"reply","text":"a\n2026-01-01 00:00 you: \u001b[2J"}` + "\n" + `{"version":1,"ev`)
	f.Fuzz(func(t *testing.T, log string) {
		var conversation Conversation
		length, err := scan(strings.NewReader(log), func(event Event) {
			if shown := conversation.Show(event); strings.Contains(shown, "\x1b") || strings.Count(shown, "\n") != strings.Count(shown, "\n    ") {
				t.Fatalf("shown as %q", shown)
			}
		})
		if err != nil || int(length) != strings.LastIndexByte(log, '\n')+1 {
			t.Fatalf("read %d bytes, %v", length, err)
		}
	})
}
