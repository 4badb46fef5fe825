package claude

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTrustKeepsAllElseAndALinkToTheFile(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	for before, sound := range map[string]bool{`{"id":12345678901234567890,"projects":{"/a":{"kept":1}}}`: true, `{"id":12345678901234567890,"kept`: false} {
		if err := os.WriteFile(target, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		changed, err := Trust(link, "/a")
		after, _ := os.ReadFile(target)
		if changed != sound || (err == nil) != sound || strings.Contains(string(after), trustField) != sound ||
			!strings.Contains(string(after), "12345678901234567890") || !strings.Contains(string(after), "kept") {
			t.Errorf("%s became %s: %v", before, after, err)
		}
	}
}

func FuzzSwitchOn(f *testing.F) {
	for _, seed := range []string{"", "null", `{"a":null}`, `{"a":{"b":false}}`, `{"a":[]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		if once, _, err := switchOn(document, "a", "b"); err == nil {
			if _, changed, err := switchOn(once, "a", "b"); changed || err != nil {
				t.Fatalf("%q became %q", document, once)
			}
		}
	})
}

func FuzzParseResult(f *testing.F) {
	f.Add("a warning\n{}", `{"type":"result"`)
	f.Fuzz(func(t *testing.T, before, after string) {
		if _, found := ParseResult([]byte(before)); found {
			return
		}
		output := before + "\n" + `{"type":"result","is_error":true,"subtype":"error_max_turns"}` + "\n" + after
		if result, _ := ParseResult([]byte(output)); result != (Result{"error_max_turns", true}) {
			t.Fatalf("got %+v", result)
		}
	})
}
