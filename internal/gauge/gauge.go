// Package gauge turns a token count into percentages and verdicts.
// All arithmetic is in integers and rounds down.
package gauge

// Scale is a way of showing a reading.
type Scale string

// The two scales.
const (
	Ceiling Scale = "ceiling" // percent of the budget used
	Hull    Scale = "hull"    // percent of the budget left
)

// Level is how urgent a reading is, on either scale.
type Level int

// Levels, in rising order.
const (
	OK Level = iota
	Soon
	Now
)

// Where the hull's steps begin, in percent of the budget left.
const (
	greenFrom = 75
	amberFrom = 60
	redFrom   = 40
)

// HullNowPercent is the share of the budget used beyond which the hull scale acts as NOW.
const HullNowPercent = 100 - amberFrom

// Limits is what a session is measured against.
type Limits struct {
	Budget int64
	Soon   int64 // percent
	Now    int64 // percent
	Scale  Scale
}

// Percent is the share of the budget used. It may pass 100.
func (l Limits) Percent(tokens int64) int64 {
	return tokens * 100 / l.Budget
}

// HullPercent is the share of the budget left, never below 0.
func (l Limits) HullPercent(tokens int64) int64 {
	return max(l.Budget-tokens, 0) * 100 / l.Budget
}

// Verdict is the step on the ceiling scale.
func (l Limits) Verdict(tokens int64) string {
	return [...]string{"OK", "BED-DOWN SOON", "BED-DOWN NOW"}[l.ceilingLevel(tokens)]
}

// HullStatus is the step on the hull scale.
func (l Limits) HullStatus(tokens int64) string {
	switch left := l.HullPercent(tokens); {
	case left >= greenFrom:
		return "Green"
	case left >= amberFrom:
		return "Amber"
	case left >= redFrom:
		return "Red"
	default:
		return "Critical"
	}
}

// Level is the urgency on the chosen scale.
func (l Limits) Level(tokens int64) Level {
	if l.Scale != Hull {
		return l.ceilingLevel(tokens)
	}
	switch l.HullStatus(tokens) {
	case "Green":
		return OK
	case "Amber":
		return Soon
	default:
		return Now
	}
}

// Figure is the percentage on the chosen scale.
func (l Limits) Figure(tokens int64) int64 {
	if l.Scale == Hull {
		return l.HullPercent(tokens)
	}
	return l.Percent(tokens)
}

// Step is the short name of the step on the chosen scale, such as SOON or Amber.
func (l Limits) Step(tokens int64) string {
	if l.Scale == Hull {
		return l.HullStatus(tokens)
	}
	return [...]string{"OK", "SOON", "NOW"}[l.ceilingLevel(tokens)]
}

// LongStep is Step with the ceiling's verdicts spelled out.
func (l Limits) LongStep(tokens int64) string {
	if l.Scale == Hull {
		return l.HullStatus(tokens)
	}
	return l.Verdict(tokens)
}

func (l Limits) ceilingLevel(tokens int64) Level {
	switch used := l.Percent(tokens); {
	case used >= l.Now:
		return Now
	case used >= l.Soon:
		return Soon
	default:
		return OK
	}
}
