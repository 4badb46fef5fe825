package board

import (
	"slices"
	"strings"
	"time"

	"bed-down/internal/gauge"
	"bed-down/internal/transcript"
	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

// relieved is the state of a point at which one session took over from another.
const relieved transcript.State = "relieved"

const (
	plotSpan    = 12 * time.Hour // any more would squeeze the present into a corner
	axisWidth   = 6
	eighths     = " ▁▂▃▄▅▆▇█"
	reliefMark  = "▲"
	compactMark = "◆"
)

// bar is one column of the plot.
type bar struct {
	tokens int64
	mark   string
}

// plot draws context over time as an area, with the ceiling across it and the events along its foot.
func plot(points []transcript.Point, limits gauge.Limits, width, height int) []string {
	rows, columns := height-2, width-axisWidth
	if rows < 2 || columns < 12 {
		return nil
	}
	if len(points) == 0 {
		return []string{"", tui.Faint.On(" Nothing to plot until its first reply.")}
	}
	end := slices.MaxFunc(points, func(a, b transcript.Point) int { return a.At.Compare(b.At) }).At
	points = points[slices.IndexFunc(points, func(p transcript.Point) bool { return end.Sub(p.At) <= plotSpan }):]
	bars := barsOf(points, end, columns)
	peak := max(limits.Budget, slices.MaxFunc(bars, func(a, b bar) int { return int(a.tokens - b.tokens) }).tokens)
	// The ceiling runs through the middle of a row, the highest that leaves room for the peak.
	ceiling := max(int((2*int64(rows)*limits.Budget/peak-1)/2), 0)
	var lines []string
	for row := rows - 1; row >= 0; row-- {
		label, empty := tui.Fit("", axisWidth-1)+tui.Faint.On("│"), " "
		if row == ceiling {
			label, empty = tui.FitRight(words.Rounded(limits.Budget), axisWidth-1)+tui.Faint.On("┤"), tui.Faint.On("┄")
		}
		var line strings.Builder
		for _, b := range bars {
			level := max(b.tokens*int64(8*ceiling+4)/limits.Budget, min(b.tokens, 1))
			if filled := min(level-int64(8*row), 8); filled > 0 {
				line.WriteString(levelInk[limits.Level(b.tokens)].On(string([]rune(eighths)[filled])))
			} else {
				line.WriteString(empty)
			}
		}
		lines = append(lines, label+line.String())
	}
	return append(lines, foot(bars, points[0].At, end)...)
}

// barsOf shows the peak of each stretch of time. A size holds until the next
// point, and after a compaction or a relief there is none until the next reply.
func barsOf(points []transcript.Point, end time.Time, columns int) []bar {
	bars, start := make([]bar, columns), points[0].At
	at, held := -1, int64(0)
	for _, point := range points {
		column := columns - 1
		if end.After(start) {
			column = max(int(float64(point.At.Sub(start))/float64(end.Sub(start))*float64(columns-1)), at, 0)
		}
		for at++; at < column; at++ {
			bars[at].tokens = held
		}
		at, held = column, point.Tokens
		bars[at].tokens = max(bars[at].tokens, held)
		if point.State == relieved {
			bars[at].mark = reliefMark
		} else if point.State == transcript.Compacted && bars[at].mark == "" {
			bars[at].mark = compactMark
		}
	}
	bars[at].tokens = held // the last column is the present, not a peak
	return bars
}

func foot(bars []bar, start, end time.Time) []string {
	axis, legend := tui.Faint.On(tui.FitRight("0└", axisWidth)), ""
	for _, b := range bars {
		if b.mark == "" {
			axis += tui.Faint.On("─")
		} else {
			axis += tui.Accent.On(b.mark)
		}
	}
	for _, event := range [][2]string{{reliefMark, " relief "}, {compactMark, " compaction "}} {
		if strings.Contains(axis, event[0]) {
			legend += " " + tui.Accent.On(event[0]) + tui.Faint.On(event[1])
		}
	}
	times := tui.Spread(tui.Faint.On(clock(start))+" "+legend, tui.Faint.On(clock(end)), len(bars))
	return []string{axis, tui.Fit("", axisWidth) + times}
}
