package viewer

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"bed-down/internal/words"
)

func TestRenderingLosesNoText(t *testing.T) {
	for source, want := range map[string]string{
		"a List<T> and <name>":                 "a List<T> and <name>",
		"<!-- a note -->":                      "<!-- a note -->",
		"this &amp; that &copy; AT&T":          "this & that © AT&T",
		"`a && b < c`":                         "a && b < c",
		"```go\nif a < b && c {\n```":          "if a < b && c {",
		"> **quoted**":                         "│ quoted",
		"<https://example.com/x>":              "https://example.com/x",
		"[it](https://example.com/?a=1&b=2)":   "it https://example.com/?a=1&b=2",
		"| a | b |\n|---|---|\n| one | two |":  "two",
		strings.Repeat(">", 500) + " deep end": "deep end",
	} {
		if got := ansi.Strip(strings.Join(render("x.md", source, 70), "\n")); !strings.Contains(got, want) {
			t.Errorf("%q became %q, which lacks %q", source, got, want)
		}
	}
	if got := render("x.sh", "# comment", 70)[0]; got != " # comment" {
		t.Errorf("a script was taken for Markdown: %q", got)
	}
}

func FuzzNoEscapeComesFromTheFile(f *testing.F) {
	for _, escape := range []string{"\x1b", "&#27;", "&#x1B;", "&#27", "&amp;#27;", "&#38;#27;", "&#2<b>7;", `&\#27;`, "&#155;", "&#x202e;"} {
		f.Add(fmt.Sprintf("# %[1]s[8m\n%[1]s[8m `%[1]s[8m` [%[1]s[8m](http://x/%[1]s]2;)\n\n<p>%[1]s[8m</p>\n\n|a|\n|-|\n|%[1]s[8m|", escape), uint8(30))
	}
	f.Add(strings.Repeat("日本語", 40)+"\n```\n"+strings.Repeat("x", 99), uint8(11))
	styles := regexp.MustCompile(`\x1b\[[0-9;]*m`)
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		for _, line := range render("x.md", words.Inert(text), int(width)) {
			if bare := styles.ReplaceAllString(line, ""); words.Inert(bare) != bare || strings.Contains(line, "\x1b[8m") {
				t.Fatalf("an escape got through: %q", line)
			}
			if ansi.StringWidth(line) > max(int(width), 10) {
				t.Fatalf("wider than %d: %q", width, line)
			}
		}
	})
}

func TestThePlaceSurvivesEditsAndAnotherWidth(t *testing.T) {
	var text string
	for i := range 60 {
		text += fmt.Sprintf("## Part %d.\n\n%s\n\n", i, strings.Repeat("The same words again. ", 8))
	}
	p := page{height: 10}
	p.replace(render("x.md", text, 70))
	p.search("part 30.", 0)
	p.top = p.matches[0]
	for _, step := range []struct {
		text  string
		width int
	}{{text, 40}, {"New.\n\nLines.\n\n" + text, 40}, {text[len(text)/4:], 90}} {
		if p.replace(render("x.md", step.text, step.width)); !strings.Contains(p.plain[p.top], "Part 30.") {
			t.Fatalf("at width %d the top line is %q", step.width, p.plain[p.top])
		}
	}
	if p.replace([]string{"short"}); p.top != 0 || len(p.visible()) != 1 {
		t.Fatalf("after the file shrank, the top is line %d", p.top)
	}
}

func BenchmarkRenderOfTheLargestMarkdown(b *testing.B) {
	const part = "## Heading\n\n- A point with `code` and **weight** in it, that runs on for a while.\n\n```go\nx := 1\n```\n\n"
	text := strings.Repeat(part, largestMarkdown/len(part))
	for b.Loop() {
		render("x.md", text, 100)
	}
}
