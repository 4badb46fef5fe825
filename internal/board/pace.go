package board

import (
	"time"

	"bed-down/internal/transcript"
)

const (
	paceWindow = 15 * time.Minute
	// Two requests a moment apart say nothing of a rate.
	shortestPace = time.Minute
	// Beyond this an estimate from a quarter of an hour is noise.
	longestEstimate = 48 * time.Hour
)

// timeLeft estimates when a session reaches its budget, from its recent points.
// The rate is taken up to now, so it falls while the session rests.
func timeLeft(points []transcript.Point, budget int64, now time.Time) (left time.Duration, known bool) {
	first := len(points)
	// A compaction or a rewind starts the count again.
	for first > 0 && points[first-1].State == transcript.Measured &&
		(first == len(points) || points[first-1].Tokens <= points[first].Tokens+points[first].Tokens/20) {
		first--
	}
	if first == len(points) {
		return 0, false
	}
	start, end := points[first], points[len(points)-1]
	growth, span := end.Tokens-start.Tokens, now.Sub(start.At)
	if growth <= 0 || span < shortestPace {
		return 0, false
	}
	estimate := float64(max(budget-end.Tokens, 0)) / float64(growth) * float64(span)
	if estimate > float64(longestEstimate) {
		return 0, false
	}
	return time.Duration(estimate), true
}
