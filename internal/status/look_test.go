package status

import (
	"strings"
	"testing"
)

func TestFillLeavesWhatIsNotAField(t *testing.T) {
	got := fill("{{name}} {empty} {other} {name", map[string]string{"name": "{empty}", "empty": ""})
	if want := "{{empty}} {other} {name"; got != want {
		t.Fatalf("got %q", got)
	}
}

func FuzzFill(f *testing.F) {
	f.Add("{a} {{b}} {")
	f.Fuzz(func(t *testing.T, format string) {
		if got, want := fill(format, map[string]string{"a": "A"}), strings.ReplaceAll(format, "{a}", "A"); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
