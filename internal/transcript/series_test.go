package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func replyAtMinute(minute, tokens int) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"usage":{"input_tokens":%d}},"timestamp":"2026-01-01T10:%02d:00.000Z"}`+"\n", tokens, minute)
}

// seriesAfter saves text at path and advances the series over it.
func seriesAfter(t *testing.T, known Series, path, text string, since time.Time) Series {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	series, err := known.Advance(path, since)
	if err != nil {
		t.Fatal(err)
	}
	return series
}

func TestASeriesFollowsAppendsAndRewrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	opening := replyAtMinute(1, 100) + "not JSON\n" + replyAtMinute(5, 200) +
		`{"type":"assistant","isSidechain":true,"message":{"usage":{"input_tokens":9}},"timestamp":"2026-01-01T10:06:00Z"}` + "\n"
	more := `{"type":"system","subtype":"compact_boundary","timestamp":"2026-01-01T10:07:00Z"}` + "\n" + replyAtMinute(2, 50)
	var series Series
	for _, step := range []struct {
		text  string
		since int
		want  string
	}{
		{opening + more[:30], 0, "1:100 5:200 "},
		{opening + more, 0, "1:100 5:200 7:0 7:50 "},
		{opening + more, 3, "5:200 7:0 7:50 "},
		{replyAtMinute(9, 7), 3, "9:7 "},
	} {
		series = seriesAfter(t, series, path, step.text, time.Date(2026, 1, 1, 10, step.since, 0, 0, time.UTC))
		got := ""
		for _, point := range series.Points {
			got += fmt.Sprintf("%d:%d ", point.At.Minute(), point.Tokens)
		}
		if got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}

func FuzzASeriesReadInTwoStepsIsTheSame(f *testing.F) {
	f.Add(replyAtMinute(3, 1)+replyAtMinute(1, 2)[:40], replyAtMinute(1, 2)[40:]+replyAtMinute(4, 3))
	f.Add(`{"type":"system","subtype":"compact_boundary","timestamp":7}`+"\n", "\n\n{")
	f.Fuzz(func(t *testing.T, first, second string) {
		path := filepath.Join(t.TempDir(), "s.jsonl")
		stepwise := seriesAfter(t, seriesAfter(t, Series{}, path, first, time.Time{}), path, first+second, time.Time{})
		whole := seriesAfter(t, Series{}, path, first+second, time.Time{})
		if !slices.EqualFunc(stepwise.Points, whole.Points, func(a, b Point) bool { return a.At.Equal(b.At) && a.Reading == b.Reading }) {
			t.Fatalf("in two steps %v, at once %v", stepwise.Points, whole.Points)
		}
	})
}
