package board

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/gauge"
	"bed-down/internal/transcript"
)

var limits = gauge.Limits{Budget: 200_000, Soon: 85, Now: 100}

// byMinute returns a point a minute, ending at end. A size of 0 is a compaction, and -1 a relief.
func byMinute(end time.Time, thousands ...int64) (points []transcript.Point) {
	for i, size := range thousands {
		reading := transcript.Reading{State: transcript.Measured, Tokens: size * 1000}
		if size <= 0 {
			reading = transcript.Reading{State: []transcript.State{transcript.Compacted, relieved}[-size]}
		}
		points = append(points, transcript.Point{At: end.Add(time.Duration(i+1-len(thousands)) * time.Minute), Reading: reading})
	}
	return points
}

func TestTimeLeft(t *testing.T) {
	now := time.Now()
	for name, c := range map[string]struct {
		points []transcript.Point
		want   time.Duration // 0 for no estimate
	}{
		"a steady rate":            {byMinute(now, 100, 110, 120), 8 * time.Minute},
		"a rest slows it":          {byMinute(now.Add(-2*time.Minute), 100, 110, 120), 16 * time.Minute},
		"since the compaction":     {byMinute(now, 10, 190, 0, 20, 30), 17 * time.Minute},
		"since the rewind":         {byMinute(now, 10, 190, 90, 100), 10 * time.Minute},
		"just compacted":           {byMinute(now, 10, 190, 0), 0},
		"no growth":                {byMinute(now, 50, 50, 50), 0},
		"one reply":                {byMinute(now, 50), 0},
		"too short to tell a rate": {byMinute(now.Add(30*time.Second), 50, 90), 0},
		"nothing recent":           {nil, 0},
	} {
		if left, known := timeLeft(c.points, limits.Budget, now); left != c.want || known != (c.want > 0) {
			t.Errorf("%s: got %v, %t; want %v", name, left, known, c.want)
		}
	}
}

func TestThePlotDrawsTheCeilingAndTheEvents(t *testing.T) {
	points := byMinute(time.Now(), 40, 80, 120, 0, 40, 120, 200, 240, -1, 20, 40, 80)
	got := ansi.Strip(strings.Join(plot(points, limits, axisWidth+12, 5)[:4], "\n"))
	want := strings.Join([]string{
		" 200k┤┄┄┄┄┄┄▄█┄┄┄┄",
		"     │  ▄  ▄██    ",
		"     │▄██ ▄███ ▂▄█",
		"    0└───◆────▲───",
	}, "\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
