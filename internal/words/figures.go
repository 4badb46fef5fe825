package words

import (
	"strconv"
	"time"
)

// Grouped writes 171204 as 171,204.
func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Rounded writes 171204 as 171k and 1250000 as 1.2M, always rounding down.
func Rounded(n int64) string {
	switch {
	case n < 1_000:
		return strconv.FormatInt(n, 10)
	case n < 1_000_000:
		return strconv.FormatInt(n/1_000, 10) + "k"
	default:
		return strconv.FormatFloat(float64(n/100_000)/10, 'f', -1, 64) + "M"
	}
}

// Count writes "1 relief" or "3 reliefs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Span writes a duration in its largest useful unit: "41 minutes".
func Span(d time.Duration) string {
	return Count(inLargestUnit(d))
}

// ShortSpan is Span for tight places: "41m".
func ShortSpan(d time.Duration) string {
	n, unit := inLargestUnit(d)
	return strconv.Itoa(n) + unit[:1]
}

func inLargestUnit(d time.Duration) (int, string) {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return int(max(d, 0) / time.Second), "second"
	case d < 2*time.Hour:
		return int(d / time.Minute), "minute"
	case d < 2*day:
		return int(d / time.Hour), "hour"
	default:
		return int(d / day), "day"
	}
}

// Bytes writes a size as Rounded does, with its unit.
func Bytes(size int64) string {
	return Rounded(size) + "B"
}
