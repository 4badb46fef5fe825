// Package words turns figures and foreign text into text that is safe to show.
package words

import (
	"strings"
	"unicode/utf8"
)

// Inert replaces whatever could steer a terminal with U+FFFD. Newlines and
// tabs stay, and CRLF becomes a newline.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && steersTerminal(r) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// OneLine is Inert on a single line, trimmed.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, Inert(text)))
}

// Clip shortens text to at most limit characters, marking the cut.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:max(limit-1, 0)]) + "…"
}

func steersTerminal(r rune) bool {
	control := r < ' ' || r >= 0x7f && r <= 0x9f
	reordersText := r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	return control || reordersText
}
