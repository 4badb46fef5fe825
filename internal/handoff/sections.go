package handoff

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// section is a Markdown heading and the lines under it that say something.
type section struct {
	heading string
	level   int
	lines   []string
}

// parseSections always returns a first section, for the text above any heading.
func parseSections(text string) []section {
	sections := []section{{}}
	fenced := false
	for line := range strings.Lines(withoutComments(text)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
			continue
		}
		title := strings.TrimLeft(line, "#")
		if current := &sections[len(sections)-1]; !fenced && title != line && strings.HasPrefix(title, " ") {
			sections = append(sections, section{heading: strings.TrimSpace(title), level: len(line) - len(title)})
		} else if strings.Trim(line, "-*") != "" {
			current.lines = append(current.lines, line)
		}
	}
	return sections
}

func withoutComments(text string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "<!--")
		_, after, closed := strings.Cut(rest, "-->")
		if !opened || !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

// Unfilled reports whether the doc is the template with nothing of its author's in it.
func (d *Doc) Unfilled() bool {
	templateHeadings := 0
	for _, section := range parseSections(d.Text) {
		at := slices.IndexFunc(templateSections, func(t templateSection) bool { return t.heading == section.heading })
		switch {
		case at >= 0 && templateSections[at].prefilled:
		case len(section.lines) > 0, at < 0 && section.level > 1:
			return false
		case at >= 0:
			templateHeadings++
		}
	}
	return templateHeadings > 0
}

// Warnings lists empty sections, and paths that exist neither as written nor under dir.
func (d *Doc) Warnings(dir string) []string {
	var warnings []string
	sections := parseSections(d.Text)
	for i, section := range sections {
		hasSubsections := i+1 < len(sections) && sections[i+1].level > section.level
		if section.level > 0 && len(section.lines) == 0 && !hasSubsections {
			warnings = append(warnings, fmt.Sprintf("the section %q is empty", section.heading))
		}
		for _, path := range pathsIn(section) {
			warning := fmt.Sprintf("the path %s does not exist", path)
			if _, err := os.Lstat(expand(path, "{name}", dir)); os.IsNotExist(err) && !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// pathsIn picks the words that can hardly be anything but a path: "and/or" and URLs are not.
func pathsIn(s section) []string {
	var paths []string
	for word := range strings.FieldsSeq(strings.Join(s.lines, " ")) {
		word, _, _ = strings.Cut(strings.TrimLeft(word, "`'\"(["), ":") // drops a line number, and all of a URL
		word = strings.TrimRight(word, "`'\")].,;")
		extension := strings.TrimPrefix(filepath.Ext(word), ".")
		hasExtension := extension != "" && strings.Trim(extension, "0123456789") != ""
		first, rest, hasFolder := strings.Cut(word, "/")
		anchored := first == "~" || first == "." || first == ".." || first == "" && strings.Contains(rest, "/")
		looksLikeHost := strings.Contains(strings.TrimLeft(first, "."), ".")
		likely := hasFolder && (anchored || hasExtension && !looksLikeHost) || s.heading == pathsHeading && len(extension) > 1 && hasExtension
		if likely && !strings.ContainsAny(word, "*?{}<>$=@()|") {
			paths = append(paths, word)
		}
	}
	return paths
}
