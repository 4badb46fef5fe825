package words

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestFiguresRoundDown(t *testing.T) {
	got := fmt.Sprintln(Grouped(999), Grouped(-100000), Grouped(1234567), Rounded(199_999), Rounded(1_299_999), Rounded(1_000_000),
		Span(119*time.Second), ShortSpan(3*time.Hour), Span(-time.Second))
	if want := "999 -100,000 1,234,567 199k 1.2M 1M 1 minute 3h 0 seconds\n"; got != want {
		t.Fatalf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("caf\xe9 \x1b]0;title\a \xc2\x9b2J \u202e\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := Decode(data)
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Errorf("decoded as %q", text)
		}
		if line := OneLine(string(data)); strings.ContainsFunc(line, steersTerminal) || !utf8.ValidString(line) {
			t.Errorf("shown as %q", line)
		}
	})
}
