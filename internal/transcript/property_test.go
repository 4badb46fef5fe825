package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func randomLine(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	object := func(members ...string) string {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return "{" + strings.Join(members, pick(",", " , ", ",\t")) + "}"
	}
	counts := func(more ...string) string {
		for _, part := range []string{"input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"} {
			if n := fmt.Sprint(random.IntN(99999)); random.IntN(6) > 0 {
				more = append(more, `"`+part+`":`+pick(n, n, n, n, n, n, n, "0", "0", "null", n+".0", "1e3", "-1", `"7"`))
			}
		}
		return object(more...)
	}
	usage := counts()
	if random.IntN(3) == 0 {
		usage = counts(`"iterations":[` + counts(`"type":"message"`) + "," + counts(`"type":`+pick(`"message"`, `"advisor_message"`)) + "]")
	}
	filler := `"text":"` + strings.Repeat(pick("x", `\"usage\":`, `\n`, "é", `\u001b`), random.IntN(1<<random.IntN(9))) + `"`
	line := object(
		pick(`"type"`, `"type"`, `"t\u0079pe"`)+":"+pick(`"assistant"`, `"assistant"`, `"user"`, `"system"`, `"progress"`, "7"),
		`"subtype":`+pick(`"compact_boundary"`, `"compact\u005fboundary"`, `"turn_duration"`, `"other"`, "null"),
		`"isSidechain":`+pick("false", "false", "false", "true"),
		pick(`"message"`, `"message"`, `"toolUseResult"`)+":"+object(filler, pick(`"usage"`, `"usage"`, `"us\u0061ge"`, `"Usage"`)+":"+usage))
	switch random.IntN(12) {
	case 0:
		return line[:random.IntN(len(line))]
	case 1:
		return pick("\ufeff", " ", "x") + line + pick("\r", "}", "")
	case 2:
		return ""
	}
	return line
}

func randomTranscript(random *rand.Rand) []byte {
	lines := make([]string, random.IntN(8))
	for i := range lines {
		lines[i] = randomLine(random)
	}
	return []byte(strings.Join(lines, "\n") + strings.Repeat("\n", random.IntN(2)))
}

func requireAgreement(t *testing.T, data []byte, blockSize int64, ofSubagent bool) State {
	t.Helper()
	want := readForward(data, ofSubagent)
	got, _, err := lastReading(backward{source: bytes.NewReader(data), to: int64(len(data)), blockSize: blockSize}, ofSubagent)
	if errors.Is(err, errNotAsSent) && want.State == Fresh || errors.Is(err, errGarbled) && want.State == "" {
		return want.State
	}
	if got != want || err != nil {
		t.Fatalf("blocks of %d: got %+v, %v; want %+v in\n%s", blockSize, got, err, want, data)
	}
	return got.State
}

func TestReadingBackwardsEqualsReadingForwards(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[State]int{}
	for range 20000 {
		seen[requireAgreement(t, randomTranscript(random), int64(1+random.IntN(1<<random.IntN(13))), random.IntN(4) == 0)]++
	}
	if min(seen[Fresh], seen[Compacted], seen[Measured]) < 1000 {
		t.Fatalf("the generator favours some states too much: %v", seen)
	}
}

func FuzzReading(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		f.Add(randomTranscript(random), uint16(random.IntN(600)), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, blockSize uint16, ofSubagent bool) {
		requireAgreement(t, data, int64(blockSize), ofSubagent)
	})
}

func TestACursorEqualsAFreshReadThroughAppendsAndRewrites(t *testing.T) {
	random, path := rand.New(rand.NewPCG(5, 6)), filepath.Join(t.TempDir(), "session.jsonl")
	var data, unwritten []byte
	var cursor Cursor
	for step := range 5000 {
		switch random.IntN(15) {
		case 0:
			data = data[:random.IntN(len(data)+1)]
		case 1:
			data = randomTranscript(random)
		default:
			unwritten = append(unwritten, randomLine(random)+"\n"...)
			cut := len(unwritten) - random.IntN(2)*random.IntN(len(unwritten))
			data, unwritten = append(data, unwritten[:cut]...), unwritten[cut:]
		}
		err := os.WriteFile(path, data, 0o600)
		if err == nil {
			cursor, err = cursor.Advance(path)
		}
		if want := readForward(data, false); cursor.Reading != want && (want.State != Fresh || !errors.Is(err, errNotAsSent)) {
			t.Fatalf("step %d: got %+v, %v; want %+v", step, cursor, err, want)
		}
	}
}
