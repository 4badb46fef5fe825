package sshconfig

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var lines = map[string]string{
	"Host a b\n":              "host [a b]",
	"\tHOST = \"a b\" c # d":  "host [a b c]",
	"Include=conf.d/* ~/more": "include [conf.d/* ~/more]",
	"# Host a":                "# [Host a]",
	"":                        " []",
}

func TestSplit(t *testing.T) {
	for line, want := range lines {
		if keyword, arguments := split(line); fmt.Sprint(keyword, " ", arguments) != want {
			t.Errorf("%q: got %q %q, want %s", line, keyword, arguments, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for line := range lines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		_, arguments := split(line)
		if slices.ContainsFunc(arguments, func(word string) bool { return word == "" || !strings.Contains(line, word) }) {
			t.Fatalf("%q gave %q", line, arguments)
		}
	})
}
