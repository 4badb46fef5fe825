package config

import (
	"strings"
	"testing"
	"time"
)

func TestABareNumberIsInTheUnitOfTheDefault(t *testing.T) {
	values := Values{MaxAge.Name: " 1.5 ", StartTimeout.Name: "90"}
	age, _ := values.Duration(MaxAge)
	if timeout, _ := values.Duration(StartTimeout); age != 90*time.Second || timeout != 90*time.Second {
		t.Fatalf("got %s and %s", age, timeout)
	}
}

func FuzzValues(f *testing.F) {
	for i := range All() {
		f.Add(uint8(i), "-1")
		f.Add(uint8(i), "")
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		option := All()[int(which)%len(All())]
		for _, err := range (Values{option.Name: text}).Problems() {
			if text == "" || !strings.Contains(err.Error(), option.Name) {
				t.Fatalf("%s set to %q: %v", option.Name, text, err)
			}
		}
	})
}
