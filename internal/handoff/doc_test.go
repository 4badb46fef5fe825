package handoff

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bed-down/internal/session"
)

func TestADocReadsTheSameHoweverItWasSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "doc.md")
	for _, saved := range []string{
		"é€\nb", "\ufeffé€\r\nb", "é€\rb", "\xe9\x80\r\nb", "\xff\xfe\xe9\x00\xac\x20\n\x00b\x00", "\xfe\xff\x00\xe9\x20\xac\x00\n\x00b",
	} {
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if doc, err := Load(path); doc.Text != "é€\nb" || string(doc.Raw) != saved || err != nil {
			t.Errorf("%q: got %q, %v", saved, doc.Text, err)
		}
	}
}

func TestOnlyAnUntouchedTemplateIsUnfilled(t *testing.T) {
	template := Template(&session.Session{Name: "alpha"}, true, "# orders\n\n## Goal\nwith <!-- markup")
	for text, want := range map[string]bool{
		template: true, template + "\n- \n": true, withoutComments(template): true,
		template + "run the tests": false, template + "## Run the tests\n": false,
		"# Run the tests": false, "テストを実行する": false, "<!-- unclosed": false,
	} {
		if doc := (Doc{Text: text}); doc.Unfilled() != want {
			t.Errorf("unfilled is not %v for:\n%s", want, text)
		}
	}
}

func FuzzDoc(f *testing.F) {
	f.Add("# a\n```\n# b\n```\n<!-- c -->\n./d.go\n\n## Next action\n\x1b[2J e")
	f.Fuzz(func(t *testing.T, text string) {
		doc := Doc{Text: text}
		doc.Warnings("/nonexistent")
		if summary := doc.Summary(); strings.ContainsAny(summary, "\n\x1b") {
			t.Errorf("summary %q", summary)
		}
		if name := SafeName(text); !filepath.IsLocal(name) || strings.ContainsAny(name, "/\x00\n") || name[0] == '.' || name[0] == '-' {
			t.Errorf("name %q", name)
		}
		if got := OrdersIn(&Doc{Text: Template(&session.Session{}, true, text)}); got != text {
			t.Errorf("orders came back as %q", got)
		}
	})
}
