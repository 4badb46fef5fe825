package acceptance

import (
	"testing"

	"bed-down/internal/testkit/world"
)

// These files are as version 1 wrote them. They must never be edited to suit a later format.
func TestASeatStoredInVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	w := world.Bare(t)
	const first, second = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"
	for path, text := range map[string]string{
		"seat.json": `{"version":1,"id":"` + first + `","name":"alpha","dir":"/src/api","created":"2026-01-02T03:00:00Z",` +
			`"handoff":"/src/api/.bed-down/alpha.md","holder":{"session_id":"` + second + `","client":{"pid":1,"start":"0"},` +
			`"config":"/home/me/.claude"},"sessions":["` + first + `","` + second + `"]}`,
		"reliefs/0001/record.json": `{"version":1,"number":1,"stage":"done","at":"2026-01-02T03:04:05Z","reason":"key","task":"retries",` +
			`"summary":"Add the retry.","handoff":"/src/api/.bed-down/alpha.md","predecessor":{"id":"` + first + `","name":"alpha",` +
			`"transcript":"/home/me/.claude/projects/-src-api/` + first + `.jsonl","state":"measured","tokens":171204,` +
			`"client":{"pid":1,"start":"0"},"config":"/home/me/.claude","launch":{"program":["claude"],"flags":[["--model","opus"]],"dir":"/src/api"}},` +
			`"successor":"` + second + `"}`,
		"reliefs/0001/handoff.md": "# Next action\nAdd the retry.\n",
		"reliefs/0001/screen.txt": "the old screen\n",
	} {
		w.Write(w.Path("home/state/bed-down/seats", first, path), text)
	}
	w.Contains(w.BedDown("history", "alpha", "--json"), "171204", "retries", "Add the retry.", first)
	w.Equal("handoff", w.BedDown("history", "alpha", "--handoff", "1"), "# Next action\nAdd the retry.")
	w.Equal("screen", w.BedDown("history", "alpha", "--screen", "1"), "the old screen")
}
