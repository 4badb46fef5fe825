package gauge

import (
	"errors"
	"strconv"
	"strings"
)

const mostTokens = 1_000_000_000_000

var errNotTokens = errors.New("is not a number of tokens such as 200000, 200k, 200,000 or 1M")

// ParseTokens reads a positive count as people type it. A form that could be
// read in two ways, such as 200.000 or 1,5M, is an error.
func ParseTokens(text string) (int64, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	zeros := 0
	if number, found := strings.CutSuffix(text, "k"); found {
		text, zeros = strings.TrimSpace(number), 3
	} else if number, found := strings.CutSuffix(text, "m"); found {
		text, zeros = strings.TrimSpace(number), 6
	}
	whole, fraction, hasPoint := strings.Cut(text, ".")
	digits, wellGrouped := ungroup(whole)
	if !wellGrouped || len(fraction) > zeros || hasPoint && fraction == "" {
		return 0, errNotTokens
	}
	tokens, err := strconv.ParseUint(digits+fraction+strings.Repeat("0", zeros-len(fraction)), 10, 63)
	if err != nil || tokens == 0 || tokens > mostTokens {
		return 0, errNotTokens
	}
	return int64(tokens), nil
}

// ungroup removes one kind of thousands separator, if it stands where it should.
func ungroup(number string) (string, bool) {
	for _, separator := range []string{",", "_", " ", "'", "\u00a0", "\u202f"} {
		groups := strings.Split(number, separator)
		if len(groups) == 1 {
			continue
		}
		for i, group := range groups {
			if group == "" || len(group) > 3 || i > 0 && len(group) != 3 {
				return "", false
			}
		}
		return strings.Join(groups, ""), true
	}
	return number, true
}
