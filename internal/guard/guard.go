// Package guard describes the checks that stand between a command and the end of a session.
package guard

import (
	"fmt"
	"io"
	"slices"

	"bed-down/internal/words"
)

// Kind says what can lift a guard.
type Kind int

// The kinds.
const (
	Firm       Kind = iota // nothing lifts it
	Document               // nothing lifts it, but writing a handoff satisfies it
	Freshness              // --force lifts it, and writing a handoff satisfies it
	Activity               // --force lifts it
	Background             // --force or --stop-background lifts it
)

// Check is the outcome of one guard.
type Check struct {
	Name string
	Kind Kind
	// Finding is a clause about the session, such as "its handoff is 41 minutes old".
	Finding string
	Advice  string
	Failed  bool
	Lifted  bool
}

// Pass returns a check that holds.
func Pass(name, format string, arguments ...any) Check {
	return Check{Name: name, Finding: fmt.Sprintf(format, arguments...)}
}

// Fail returns a check that does not hold.
func Fail(name string, kind Kind, format string, arguments ...any) Check {
	return Check{Name: name, Kind: kind, Finding: fmt.Sprintf(format, arguments...), Failed: true}
}

// Advise sets what the person can do about the check.
func (c Check) Advise(format string, arguments ...any) Check {
	c.Advice = fmt.Sprintf(format, arguments...)
	return c
}

// Checks is the outcome of several guards, the weightiest first.
type Checks []Check

// Lifting returns the checks with failures of these kinds lifted.
func (c Checks) Lifting(kinds ...Kind) Checks {
	c = slices.Clone(c)
	for i := range c {
		c[i].Lifted = c[i].Lifted || c[i].Failed && slices.Contains(kinds, c[i].Kind)
	}
	return c
}

// Blocker returns the first check that failed and was not lifted.
func (c Checks) Blocker() (Check, bool) {
	if at := slices.IndexFunc(c, func(check Check) bool { return check.Failed && !check.Lifted }); at >= 0 {
		return c[at], true
	}
	return Check{}, false
}

// BlockedBy reports whether a check of one of these kinds failed and was not lifted.
func (c Checks) BlockedBy(kinds ...Kind) bool {
	return slices.ContainsFunc(c, func(check Check) bool {
		return check.Failed && !check.Lifted && slices.Contains(kinds, check.Kind)
	})
}

// Print writes one line for each check.
func (c Checks) Print(out io.Writer) {
	for _, check := range c {
		outcome := "ok"
		if check.Lifted {
			outcome = "lifted"
		} else if check.Failed {
			outcome = "refused"
		}
		fmt.Fprintf(out, "%-8s %-10s %s\n", outcome, check.Name, words.OneLine(check.Finding))
	}
}
