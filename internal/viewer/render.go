package viewer

import (
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"charm.land/glamour/v2"
	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/viewer/tui"
	"bed-down/internal/words"
)

// Beyond these Glamour takes seconds, so the text is shown as it is.
const (
	largestMarkdown = 128 << 10
	deepestNesting  = 40
)

// Noncharacters stand in for what Glamour would otherwise interpret.
const ampersand, lessThan = "\ufdd0", "\ufdd1"

var (
	markup = regexp.MustCompile(`&amp;\s|&#?\w+;|&|<https?://[^\s<>&]+>|<`)
	// All that Glamour writes besides text: styles and hyperlinks.
	sequence = regexp.MustCompile(`\x1b\[[0-9;:]*m|\x1b\]8;[^\a\x1b]*(\a|\x1b\\)`)
)

// render returns inert text as styled lines of at most a width.
func render(path, text string, width int) []string {
	width = max(width, 10)
	if isMarkdown(path, text) {
		if styled, err := markdown(tui.Steady(text), width); err == nil {
			return tidy(styled, width)
		}
	}
	var lines []string
	for _, line := range tui.Lines(text) {
		for _, part := range tui.Wrap(tui.Plain, line, width-2) {
			lines = append(lines, " "+part)
		}
	}
	return lines
}

func isMarkdown(path, text string) bool {
	for line := range strings.Lines(text) {
		lead := line[:len(line)-len(strings.TrimLeft(line, ">-*+ "))]
		if strings.Count(lead, ">")+strings.Count(lead, "- ")+strings.Count(lead, "* ")+strings.Count(lead, "+ ") > deepestNesting {
			return false
		}
	}
	return len(text) <= largestMarkdown && slices.Contains([]string{"", ".md", ".markdown", ".mdown", ".mdx"}, strings.ToLower(filepath.Ext(path)))
}

func markdown(text string, width int) (string, error) {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(style()), glamour.WithWordWrap(width),
		glamour.WithChromaFormatter("terminal16"), glamour.WithInlineTableLinks(true))
	if err != nil {
		return "", err
	}
	return renderer.Render(markup.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", "    "), defuse))
}

// defuse keeps Glamour from decoding &#27; into a live escape, at once or by way
// of &amp;, and from dropping what looks like HTML, such as the <T> of List<T>.
func defuse(found string) string {
	decoded := html.UnescapeString(found)
	switch {
	case found == "<":
		return lessThan
	case found[0] == '<', strings.TrimSpace(found) == "&amp;" && len(found) > len("&amp;"):
		return found
	case strings.Contains(decoded, "&"), words.Inert(decoded) != decoded, strings.ContainsAny(decoded, "\t\n"):
		return ampersand + found[1:]
	}
	return found
}

// tidy lets only styles through, whatever Glamour made of the text, and fits the lines.
func tidy(styled string, width int) []string {
	var clean strings.Builder
	at := 0
	for _, match := range sequence.FindAllStringIndex(styled, -1) {
		clean.WriteString(words.Inert(styled[at:match[0]]))
		if at = match[1]; styled[match[0]+1] == '[' {
			clean.WriteString(styled[match[0]:at])
		}
	}
	clean.WriteString(words.Inert(styled[at:]))
	text := strings.NewReplacer(ampersand, "&", lessThan, "<").Replace(clean.String())
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		used := ansi.StringWidth(strings.TrimRight(ansi.Strip(line), " "))
		if used > 0 {
			lines = append(lines, strings.Split(ansi.Hardwrap(ansi.Truncate(line, used, ""), width, true), "\n")...)
		} else if len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
	}
	return lines
}
