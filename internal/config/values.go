package config

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/fault"
	"bed-down/internal/gauge"
)

// The values of Auto.
const (
	AutoOff  = "off"
	AutoWarn = "warn"
	AutoOn   = "on"
)

// Values holds the options in force for one pane, by name. A nil Values gives the defaults.
type Values map[string]string

// Text returns the option as it was set, or its default.
func (v Values) Text(option Option) string {
	if value := v[option.Name]; value != "" {
		return value
	}
	return option.Default
}

// Tokens reads a count such as 200k.
func (v Values) Tokens(option Option) (int64, error) {
	return ParseTokens(option.Name, v.Text(option))
}

// ParseTokens reads a count, and names the setting it came from in any error.
func ParseTokens(setting, text string) (int64, error) {
	tokens, err := gauge.ParseTokens(text)
	if err != nil {
		return 0, fault.Usage("%s: %q %w", setting, text, err)
	}
	return tokens, nil
}

// Duration reads a time such as 90s or 2h. A bare number is in the unit of the default.
func (v Values) Duration(option Option) (time.Duration, error) {
	text := v.word(option)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += option.Default[len(option.Default)-1:]
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, v.invalid(option, "a time such as 90s, 15m or 2h")
	}
	return duration, nil
}

// Switch reads on or off.
func (v Values) Switch(option Option) (bool, error) {
	switch v.word(option) {
	case "on", "yes", "true", "1":
		return true, nil
	case "off", "no", "false", "0":
		return false, nil
	}
	return false, v.invalid(option, "on or off")
}

// Choice reads one of the allowed words.
func (v Values) Choice(option Option, allowed ...string) (string, error) {
	if word := v.word(option); slices.Contains(allowed, word) {
		return word, nil
	}
	return "", v.invalid(option, "one of "+strings.Join(allowed, ", "))
}

// Problems returns an error for each option that cannot be read.
func (v Values) Problems() []error {
	second := func(_ any, err error) error { return err }
	return slices.DeleteFunc([]error{
		second(v.Limits()), second(v.Switch(ASCII)), second(v.Duration(MaxAge)), second(v.Tokens(MaxGrowth)),
		second(v.Duration(StartTimeout)), second(v.Duration(WaitTimeout)),
		second(v.Choice(Auto, AutoOff, AutoWarn, AutoOn)), second(v.Switch(AutoStopBackground)),
	}, func(err error) bool { return err == nil })
}

// AutoMode reads Auto. A value that makes no sense warns, which ends nothing by itself.
func (v Values) AutoMode() string {
	if mode, err := v.Choice(Auto, AutoOff, AutoWarn, AutoOn); err == nil {
		return mode
	}
	return AutoWarn
}

func (v Values) percent(option Option) (int64, error) {
	percent, err := strconv.ParseInt(strings.TrimSuffix(v.word(option), "%"), 10, 32)
	if err != nil || percent <= 0 {
		return 0, v.invalid(option, "a whole percentage such as "+option.Default)
	}
	return percent, nil
}

func (v Values) word(option Option) string {
	return strings.ToLower(strings.TrimSpace(v.Text(option)))
}

func (v Values) invalid(option Option, wanted string) error {
	return fault.Usage("%s: %q is not %s", option.Name, v.Text(option), wanted)
}
