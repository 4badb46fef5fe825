package transcript

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"
)

var tenthSecond = time.Date(2026, 1, 1, 0, 0, 10, 0, time.UTC)

func said(second int, fields, text string) string {
	return fmt.Sprintf(`{"type":"user",%s%s,"message":{"content":%q}}`, at(second), fields, text)
}

const human = `,"origin":{"kind":"human"}`

func TestSinceCountsGrowthFromTheFirstRequestAfterTheMoment(t *testing.T) {
	after, err := Since(write(t,
		reply(9, "writing", 100), reply(11, "writing", 100), // one reply, on both sides of the moment
		reply(12, "first", 5000), reply(13, "last", 5700)), tenthSecond)
	if after.Growth != 700 || after.Compacted || err != nil {
		t.Fatalf("got %+v, %v", after, err)
	}
}

func TestSinceFindsAllThatThePersonEnteredAndNothingElse(t *testing.T) {
	after, err := Since(write(t,
		said(1, human, "answered before"), reply(9, "a", 100),
		`{"type":"attachment",`+at(8)+`,"attachment":{"type":"queued_command","prompt":"typed early, taken late"}}`,
		said(11, human, "<system-reminder> is what I typed"),
		said(12, "", "from an old client"),
		`{"type":"user",`+at(13)+`,"message":{"content":[{"type":"image"},{"type":"text","text":"with a picture"}]}}`,
		`{"type":"user",`+at(13)+`,"message":{"content":[{"type":"tool_result","content":"output"}]}}`,
		said(14, "", "<command-name>/model</command-name><command-args>opus</command-args>"),
		said(14, "", "<local-command-stdout>Set model</local-command-stdout>"),
		said(15, `,"origin":{"kind":"task-notification"}`, "a subagent is done"),
		said(15, `,"toolUseResult":"Error: declined","userFeedback":"never prod"`, ""),
		said(15, `,"toolUseResult":{"answers":{"Which?":"mine"}}`, ""),
		said(15, `,"isSidechain":true`, "to a subagent"),
		said(15, `,"isCompactSummary":true`, "a summary"),
		said(16, human, OwnMark+" write your handoff"),
		said(17, "", "[Request interrupted by user]"),
		`{"type":"queue-operation","operation":"enqueue",`+at(18)+`,"content":"still queued"}`), tenthSecond)
	var texts []string
	for _, prompt := range after.Prompts {
		texts = append(texts, prompt.Text)
	}
	want := []string{"typed early, taken late", "<system-reminder> is what I typed", "from an old client", "with a picture", "/model opus",
		"(declining a tool call) never prod", "(asked: Which?) mine", "still queued"}
	if !slices.Equal(texts, want) || err != nil {
		t.Fatalf("got %q, %v", texts, err)
	}
}

func TestSinceLooksPastAReplyWhoseClockRanBackwards(t *testing.T) {
	after, err := Since(write(t, reply(9, "a", 100), said(11, human, "later"), reply(3, "b", 200)), tenthSecond)
	if len(after.Prompts) != 1 || err != nil {
		t.Fatalf("got %+v, %v", after, err)
	}
}

func TestACancelledModelMenuPicksNothing(t *testing.T) {
	menu := said(11, "", "<command-name>/model</command-name><command-args></command-args>")
	for output, picked := range map[string]bool{"Kept model as Opus": false, "Set model to Sonnet": true} {
		choices, err := ReadChoices(write(t, menu, said(11, "", "<local-command-stdout>"+output)), tenthSecond)
		if (choices.PickedModel != nil) != picked || err != nil {
			t.Errorf("%s: got %+v, %v", output, choices, err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(said(11, human, "<command-name>/model</command-name>") + "\n" + reply(12, "a", 5))
	f.Fuzz(func(t *testing.T, lines string) {
		path := write(t, lines, said(30, human, "last"))
		after, err := Since(path, tenthSecond)
		if err != nil || len(after.Prompts) == 0 || after.Prompts[len(after.Prompts)-1].Text != "last" {
			t.Fatalf("got %+v, %v", after, err)
		}
		_, choicesErr := ReadChoices(path, tenthSecond)
		_, openingErr := ReadOpening(path)
		_, nameErr := Name(path)
		if turn, err := LastTurn(path); turn.Ended || errors.Join(err, choicesErr, openingErr, nameErr) != nil {
			t.Fatalf("got %+v, %v", turn, errors.Join(err, choicesErr, openingErr, nameErr))
		}
	})
}
