package agent

import (
	"path/filepath"
	"strings"
	"testing"
)

func FuzzCheckName(f *testing.F) {
	for _, name := range []string{"example.com", "..", "a/b", "-x", "a:b", "=a", "é"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		a := Agent{"/fleet", name}
		if CheckName(name) == nil && (filepath.Dir(a.Path()) != "/fleet/agents" || strings.ContainsAny(a.Session(), ".:#= \n") || a.Session()[0] == '-') {
			t.Fatalf("accepted %q", name)
		}
	})
}

var badSettings = map[string]string{
	`{"version":2,"new":1}`:   "format version",
	`{"sleep_afterr":"1h"}`:   "sleep_afterr",
	`{"sleep_after":"1w"}`:    "sleep_after",
	`{"max_residents":0}`:     "max_residents",
	`{"command_timeout":600}`: "command_timeout",
}

func TestSettings(t *testing.T) {
	settings, err := parseSettings([]byte("\ufeff{\r\n\"max_residents\": 3}\r\n"))
	if err != nil || settings.MaxResidents != 3 || settings.SleepAfter.Value().Hours() != 24 {
		t.Errorf("got %+v, %v", settings, err)
	}
	if got := Duration("1.5d").Value().Hours(); got != 36 {
		t.Errorf("1.5d is %v hours", got)
	}
	for text, cause := range badSettings {
		if _, err := parseSettings([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func FuzzParseSettings(f *testing.F) {
	for text := range badSettings {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := parseSettings(data); err == nil && (s.MaxResidents < 1 || s.SleepAfter.Value() <= 0 || s.CommandTimeout.Value() <= 0) {
			t.Fatalf("accepted %+v", s)
		}
	})
}
