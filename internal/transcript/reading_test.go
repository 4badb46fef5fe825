package transcript

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"bed-down/internal/disk"
)

func write(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func reply(second int, id string, tokens int) string {
	return fmt.Sprintf(`{"type":"assistant",%s,"message":{"id":%q,"usage":{"input_tokens":%d}}}`, at(second), id, tokens)
}

func at(second int) string {
	return fmt.Sprintf(`"timestamp":"2026-01-01T00:00:%02d.000Z"`, second)
}

func TestCorpus(t *testing.T) {
	dir := os.Getenv("BED_DOWN_CORPUS")
	if dir == "" {
		t.Skip("BED_DOWN_CORPUS names no folder of transcripts")
	}
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if err != nil || len(rows) == 0 {
		t.Fatalf("no expectations: %v", err)
	}
	for _, row := range rows {
		want := strings.Split(row, "\t")
		tokens, _ := strconv.ParseInt(want[2], 10, 64)
		reading, err := Read(filepath.Join(dir, want[0]))
		name, nameErr := Name(filepath.Join(dir, want[0]))
		if reading != (Reading{State(want[1]), tokens}) || name != want[3] || err != nil || nameErr != nil {
			t.Errorf("%s: got %+v, %q, %v, %v; want %q", want[0], reading, name, err, nameErr, want[1:4])
		}
	}
	t.Log(len(rows), "transcripts")
}

func TestHugeLinesAreReadInBoundedMemory(t *testing.T) {
	huge := strings.Repeat("x", 15<<20)
	path := write(t, reply(1, "a", 1),
		`{"type":"assistant","message":{"content":"`+huge+`","usage":{"input_tokens":4242}}}`,
		`{"type":"user","toolUseResult":{"usage":{"input_tokens":9},"image":"`+huge+`"}}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	reading, err := Read(path)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; reading.Tokens != 4242 || err != nil || allocated > 256<<10 {
		t.Fatalf("got %+v, %v with %d bytes allocated", reading, err, allocated)
	}
}

type countingReader struct {
	*strings.Reader
	bytes int
}

func (c *countingReader) ReadAt(into []byte, offset int64) (int, error) {
	c.bytes += len(into)
	return c.Reader.ReadAt(into, offset)
}

func TestTheBytesReadDoNotDependOnTheFilesSize(t *testing.T) {
	var read [2]int
	for i, lines := range []int{10_000, 300_000} {
		source := &countingReader{Reader: strings.NewReader(strings.Repeat(reply(1, "a", 7)+"\n", lines))}
		if reading, _, err := lastReading(backward{source: source, to: source.Size()}, false); reading.Tokens != 7 {
			t.Fatal(reading, err)
		}
		read[i] = source.bytes
	}
	if read[0] != read[1] {
		t.Fatalf("read %v bytes", read)
	}
}

func TestWhatIsNotATranscriptIsAnErrorAndNotFresh(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{
		fifo: disk.ErrNotRegular, t.TempDir(): disk.ErrNotRegular, fifo + ".missing": os.ErrNotExist,
		write(t, "["+reply(1, "a", 1)+"]"): errNotAsSent,
		write(t, reply(1, "a", 1), `{"type":"assistant","message":{"usage":{"input_tokens":"7"}}}`): errGarbled,
		write(t, "\xff\xfe{\x00"): errNotAsSent, write(t, reply(1, "a", 1)+"\r"+reply(2, "b", 2)): errNotAsSent,
	} {
		if _, err := Read(path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}

func TestTheNameComesFromTheTailThenTheHeadAndNeverTheMiddle(t *testing.T) {
	padding := `{"type":"user","text":"` + strings.Repeat("x", 2<<20) + `"}`
	named := func(name string) string { return `{"type":"agent-name","agentName":"` + name + `"}` }
	titled := `{"type":"custom-title","customTitle":"title"}`
	for want, lines := range map[string][]string{
		"last":  {named("first"), named("last"), titled},
		"title": {named("head"), padding, titled},
		"head":  {named("head"), padding, named("middle"), padding},
	} {
		if got, err := Name(write(t, lines...)); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
