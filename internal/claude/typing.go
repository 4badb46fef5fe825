package claude

import (
	"strings"
	"unicode"
)

// Short enough to fit the prompt box of a small pane, and never to be marked as pasted.
const longestTyped = 300

// CanType reports whether text, after other words in the prompt box, reaches the model as it is and reads back from the screen.
func CanType(text string) bool {
	const endOfCyrillic = 0x530 // terminals agree on the width of letters up to here
	return len(text) <= longestTyped && !strings.ContainsFunc(text, func(r rune) bool {
		return r == '@' || (r < ' ' || r > '~') && (r >= endOfCyrillic || !unicode.IsLetter(r))
	})
}
