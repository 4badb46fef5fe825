package claude

import (
	"strings"
	"unicode/utf8"
)

// The client silently leaves out a mentioned file of more than 25,000 tokens.
// No text has more tokens than bytes.
const largestAttachment = 24_000

// Mention returns the words that make the client attach a file to a prompt.
func Mention(path string) string {
	return `@"` + path + `"`
}

// CanMention reports whether the client reads path back whole: "#" starts a line range.
func CanMention(path string) bool {
	return !strings.ContainsAny(path, "#\"\n\r")
}

// Unmention keeps the client from attaching files that text happens to name.
func Unmention(text string) string {
	return strings.TrimPrefix(strings.ReplaceAll(" "+text, " @", ` \@`), " ")
}

// SplitForAttaching cuts text into pieces that the client will attach, at line ends where it can.
func SplitForAttaching(text string) []string {
	var pieces []string
	for len(text) > largestAttachment {
		cut := strings.LastIndexByte(text[:largestAttachment], '\n') + 1
		if cut < largestAttachment/2 {
			for cut = largestAttachment; cut > largestAttachment-utf8.UTFMax && !utf8.RuneStart(text[cut]); {
				cut--
			}
		}
		pieces, text = append(pieces, text[:cut]), text[cut:]
	}
	if strings.TrimSpace(text) != "" {
		pieces = append(pieces, text)
	}
	return pieces
}
