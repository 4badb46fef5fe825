package claude

import (
	"bytes"
	"encoding/json"
)

// Headless returns the flags for a client that takes one prompt on its standard input, prints the result and exits.
func (f Flags) Headless() Flags {
	return f.With(Flag{"--print"}, Flag{"--output-format", "json"})
}

// Result is how a headless run ended.
type Result struct {
	Text   string
	Failed bool
}

// ParseResult finds the result among all that a headless client printed.
func ParseResult(output []byte) (Result, bool) {
	for line := range bytes.Lines(output) {
		var printed struct {
			Type, Subtype, Result string
			IsError               bool `json:"is_error"`
		}
		if json.Unmarshal(line, &printed) != nil || printed.Type != "result" {
			continue
		}
		if printed.IsError && printed.Result == "" {
			printed.Result = printed.Subtype
		}
		return Result{printed.Result, printed.IsError}, true
	}
	return Result{}, false
}
