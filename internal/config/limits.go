package config

import (
	"os"

	"bed-down/internal/fault"
	"bed-down/internal/gauge"
)

// BudgetVariable is the environment variable that sets a budget.
const BudgetVariable = "CTX_BUDGET"

// Override is a budget that comes before the tmux option, and where it was set.
type Override struct {
	Setting string
	Text    string
}

// CallerOverrides returns the caller's own budgets: its flag, then its environment.
func CallerOverrides(flag string) []Override {
	return []Override{{"--budget", flag}, {BudgetVariable, os.Getenv(BudgetVariable)}}
}

// Limits reads what a session is measured against. The first override that is
// not empty gives the budget.
func (v Values) Limits(overrides ...Override) (limits gauge.Limits, err error) {
	budget := Override{Budget.Name, v.Text(Budget)}
	for _, override := range overrides {
		if override.Text != "" {
			budget = override
			break
		}
	}
	if limits.Budget, err = ParseTokens(budget.Setting, budget.Text); err != nil {
		return limits, err
	}
	if limits.Soon, err = v.percent(Soon); err != nil {
		return limits, err
	}
	if limits.Now, err = v.percent(Now); err != nil {
		return limits, err
	}
	if limits.Soon > limits.Now && v[Soon.Name] != "" {
		return limits, fault.Usage("%s (%d) is above %s (%d)", Soon.Name, limits.Soon, Now.Name, limits.Now)
	}
	scale, err := v.Choice(Scale, string(gauge.Ceiling), string(gauge.Hull))
	limits.Scale = gauge.Scale(scale)
	return limits, err
}
