package transcript

import (
	"strings"
	"testing"
)

const (
	markedPrompt = `{"type":"user","message":{"content":"MARK do it"}}` + "\n"
	turnOver     = `{"type":"system","subtype":"turn_duration"}` + "\n"
)

func replyLine(id, text string) string {
	return `{"type":"assistant","message":{"id":"` + id + `","content":[{"type":"text","text":"` + text + `"}]}}` + "\n"
}

func exchanges() map[string]Exchange {
	return map[string]Exchange{
		replyLine("a", "MARK") + turnOver:                                                 {},
		`{"type":"user","message":{"content":[{"type":"tool_result","content":"MARK"}]}}`: {},
		turnOver + markedPrompt + replyLine("a", "soon") + `{"type":"sys`:                 {Received: true, Reply: "soon"},
		markedPrompt + replyLine("a", "soon") + replyLine("b", "one") + replyLine("b", "two") + turnOver + replyLine("c", "later"): {
			Received: true, Ended: true, Reply: "one\ntwo",
		},
		`{"type":"attachment","attachment":{"type":"queued_command","prompt":"MARK"}}` + "\n" + turnOver: {Received: true, Ended: true},
		markedPrompt + `{"type":"user","message":{"content":"[Request interrupted by user]"}}`:           {Received: true, Ended: true, Stopped: true},
		markedPrompt + `{"type":"assistant","isApiErrorMessage":true,"message":{"content":"no"}}`:        {Received: true, Failed: true, Reply: "no"},
	}
}

func TestReadExchange(t *testing.T) {
	for text, want := range exchanges() {
		if got, err := readExchange(strings.NewReader(text), "MARK"); got != want || err != nil {
			t.Errorf("%s\ngot %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func FuzzReadExchange(f *testing.F) {
	for text := range exchanges() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := readExchange(strings.NewReader(text), "MARK"); err != nil || !got.Received && got != (Exchange{}) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}
