package gauge

import (
	"fmt"
	"strconv"
	"testing"
)

func TestStepsBeginExactlyWhereTheyShould(t *testing.T) {
	ceiling := Limits{Budget: 200_000, Soon: 85, Now: 100, Scale: Ceiling}
	hull := ceiling
	hull.Scale = Hull
	for tokens, want := range map[int64]string{
		50_000: "25 OK 0, 75 Green 0", 50_001: "25 OK 0, 74 Amber 1", 80_000: "40 OK 0, 60 Amber 1",
		80_001: "40 OK 0, 59 Red 2", 120_000: "60 OK 0, 40 Red 2", 120_001: "60 OK 0, 39 Critical 2",
		169_999: "84 OK 0, 15 Critical 2", 170_000: "85 SOON 1, 15 Critical 2", 199_999: "99 SOON 1, 0 Critical 2",
		200_000: "100 NOW 2, 0 Critical 2", 900_000: "450 NOW 2, 0 Critical 2",
	} {
		got := fmt.Sprintf("%d %s %d, %d %s %d", ceiling.Figure(tokens), ceiling.Step(tokens), ceiling.Level(tokens),
			hull.Figure(tokens), hull.Step(tokens), hull.Level(tokens))
		if got != want {
			t.Errorf("%d tokens: got %q, want %q", tokens, got, want)
		}
	}
}

func TestParseTokens(t *testing.T) {
	for text, want := range map[string]int64{
		"200000": 200_000, "200k": 200_000, " 200 K ": 200_000, "200,000": 200_000, "200_000": 200_000, "200 000": 200_000,
		"1M": 1_000_000, "1.5m": 1_500_000, ".5M": 500_000, "1,000k": 1_000_000, "12.345k": 12_345,
		"": 0, "k": 0, "0": 0, "-5": 0, "+5": 0, "lots": 0, "200.000": 0, "1,5M": 0, "20,00": 0, "1.k": 0, "1.2345k": 0,
		"1e6": 0, "0x10": 0, "99999999999999999999": 0, "2kk": 0,
	} {
		if got, err := ParseTokens(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}

func FuzzParseTokens(f *testing.F) {
	f.Add("1,234.5k")
	f.Fuzz(func(t *testing.T, text string) {
		tokens, err := ParseTokens(text)
		if again, _ := ParseTokens(strconv.FormatInt(tokens, 10)); err == nil && (tokens <= 0 || again != tokens) {
			t.Fatalf("%q gave %d", text, tokens)
		}
	})
}
