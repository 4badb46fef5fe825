package proc

import "testing"

func FuzzParseStat(f *testing.F) {
	f.Add("a) Z (b\n")
	f.Fuzz(func(t *testing.T, name string) {
		_, _ = parseStat(7, []byte(name))
		got, err := parseStat(7, []byte("7 ("+name+") T 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23\n"))
		if want := (Process{Identity{7, "22"}, 4, 5, 7, 8, true}); got != want || err != nil {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}
