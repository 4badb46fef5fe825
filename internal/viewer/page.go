package viewer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/viewer/tui"
)

// page is rendered text, the reader's place in it, and a search.
type page struct {
	lines  []string
	plain  []string // lines without styles
	top    int
	height int

	pattern *regexp.Regexp
	matches []int // lines
	current int   // an index of matches
}

// replace takes new lines, and keeps the reader at the same text if that is still there.
func (p *page) replace(lines []string) {
	plain := make([]string, len(lines))
	for i, line := range lines {
		plain[i] = ansi.Strip(line)
	}
	if p.top > 0 {
		p.top = samePlace(p.plain, plain, p.top)
	}
	p.lines, p.plain = lines, plain
	p.findMatches()
	p.scroll(0)
}

// samePlace finds the line of after that starts with the text at before[top]. It
// compares without spaces, so that text wrapped to another width is found too.
func samePlace(before, after []string, top int) int {
	old, oldStarts := squeeze(before)
	text, starts := squeeze(after)
	// If the first lines on the screen were edited, those below them will do.
	for skipped := 0; skipped < 12 && top+skipped < len(before); skipped++ {
		from := oldStarts[top+skipped]
		for _, length := range []int{400, 40} {
			if at := nearest(text, old[from:min(from+length, len(old))], from); at >= 0 {
				line, _ := slices.BinarySearch(starts, at+1)
				blanks := 0
				for top+skipped+blanks+1 < len(before) && oldStarts[top+skipped+blanks+1] == from {
					blanks++
				}
				return max(line-1-skipped-blanks, 0)
			}
		}
	}
	return top
}

func squeeze(lines []string) (text string, starts []int) {
	var all strings.Builder
	for _, line := range lines {
		starts = append(starts, all.Len())
		all.WriteString(strings.ReplaceAll(line, " ", ""))
	}
	return all.String(), starts
}

// nearest returns where part stands in text closest to an offset, or -1.
func nearest(text, part string, offset int) int {
	offset = min(offset, len(text))
	earlier, later := strings.LastIndex(text[:min(offset+len(part), len(text))], part), strings.Index(text[offset:], part)
	switch {
	case part == "":
		return -1
	case later >= 0 && (earlier < 0 || later < offset-earlier):
		return offset + later
	}
	return earlier
}

func (p *page) scroll(by int) {
	p.top = max(min(p.top+by, len(p.lines)-p.height), 0)
}

// search looks for text, without regard to case, from a line on.
func (p *page) search(text string, from int) {
	p.pattern, p.top = nil, from
	if text != "" {
		p.pattern, _ = regexp.Compile("(?i)" + regexp.QuoteMeta(text)) // text that is not UTF-8 matches nothing
	}
	p.findMatches()
	p.current, _ = slices.BinarySearch(p.matches, from)
	p.step(0)
}

func (p *page) findMatches() {
	p.matches = nil
	for i, line := range p.plain {
		if p.pattern != nil && p.pattern.MatchString(line) {
			p.matches = append(p.matches, i)
		}
	}
	p.current = max(min(p.current, len(p.matches)-1), 0)
}

// step goes to another match, round the end if need be.
func (p *page) step(by int) {
	if len(p.matches) > 0 {
		p.current = (p.current + by + len(p.matches)) % len(p.matches)
		if line := p.matches[p.current]; line < p.top || line >= p.top+p.height {
			p.top = line - p.height/3
		}
	}
	p.scroll(0)
}

func (p *page) visible() []string {
	lines := slices.Clone(p.lines[p.top:min(p.top+p.height, len(p.lines))])
	for i := range lines {
		if at, found := slices.BinarySearch(p.matches, p.top+i); found {
			style := tui.YellowChip + ";4" // the underline shows where there is no colour
			if at == p.current {
				style = tui.Chosen
			}
			lines[i] = p.pattern.ReplaceAllStringFunc(p.plain[p.top+i], style.On)
		}
	}
	return lines
}
