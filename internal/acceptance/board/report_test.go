package board

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"bed-down/internal/testkit/world"
)

func reply(tokens int, sidechain bool) string {
	return fmt.Sprintf(`{"type":"assistant","isSidechain":%t,"message":{"usage":{"input_tokens":%d}}}`+"\n", sidechain, tokens)
}

// damage returns each report in the output, without its time, as Go prints a map.
func damage(w *world.World, output string) (lines []string) {
	w.Helper()
	var all []map[string]any
	if !strings.HasPrefix(output, "[") {
		output = "[" + output + "]"
	}
	w.Must(json.Unmarshal([]byte(output), &all))
	for _, report := range all {
		at, err := time.Parse(time.RFC3339, fmt.Sprint(report["timestamp"]))
		w.Must(err)
		_, offset := at.Zone()
		w.Equal("the zone's offset", offset, 0)
		delete(report, "timestamp")
		lines = append(lines, fmt.Sprint(report))
	}
	return lines
}

func TestAReportOnALiveSession(t *testing.T) {
	w := newWorld(t)
	_, live := start(w, "alpha", 84000)
	w.Equal("the report", damage(w, w.Exits(0, "TZ=Asia/Tokyo", "bed-down", "report", "--session", live.Transcript, "--ship", "HMS Kent")),
		"[map[hull_integrity_pct:58 hull_integrity_status:Red method:jsonl_usage relief_requested:true "+
			"ship_name:HMS Kent token_count:84000 token_limit:200000]]")
	w.Contains(damage(w, w.BedDown("report", "--session", live.Transcript, "--limit", "210k"))[0],
		"pct:60", "Amber", "relief_requested:false", "ship_name:alpha")
}

func TestASquadronIsFlagshipFirstWithoutCompactionHelpers(t *testing.T) {
	t.Parallel()
	w := world.Bare(t)
	w.Write(w.Project+"/s.jsonl", reply(50000, false)+reply(9, true))
	for name, text := range map[string]string{
		"b": reply(130000, true), "a": "", "acompact-1": reply(5, true),
		"c": reply(190000, true) + `{"type":"system","subtype":"compact_boundary"}`,
	} {
		w.Write(w.Project+"/s/subagents/agent-"+name+".jsonl", text)
	}
	w.Equal("output with --output", w.BedDown("report", "--squadron", "s/", "--output", "new/out.json"), "")
	ships := damage(w, w.Read(w.Project+"/new/out.json"))
	w.Equal("ships", len(ships), 4)
	w.Contains(ships[0], "Green", "ship_name:Flagship token_count:50000")
	w.Contains(ships[1], "ship_name:agent-a state:fresh token_count:0")
	w.Contains(ships[2], "Critical", "ship_name:agent-b token_count:130000")
	w.Contains(ships[3], "relief_requested:false ship_name:agent-c state:compacted token_count:0")
}

func TestAnEstimateCountsCharactersAndBadReportsLoseNothing(t *testing.T) {
	t.Parallel()
	w := world.Bare(t)
	w.Write(w.Project+"/a.txt", strings.Repeat("日本語\r\n", 100))
	w.Write(w.Project+"/s.jsonl", reply(5, false))
	w.Write(w.Project+"/bin", "\x00")
	w.Contains(damage(w, w.BedDown("report", "--file", "a.txt", "--ship", "x", "--output", "/dev/stdout"))[0], "method:heuristic", "token_count:100 ")
	for arguments, want := range map[string]string{
		"":                               "2 --session FILE",
		"--file a.txt --session s.jsonl": "2 together",
		"--file a.txt --limit 0":         "2 --limit",
		"--session gone":                 "1 gone: no such file",
		"--session .":                    "1 not a regular file",
		"--squadron gone":                "1 no squadron",
		"--file bin":                     "1 not text",
		"--file a.txt --output a.txt":    "3 not writing over",
		"--file a.txt --output s.jsonl":  "3 not writing over",
	} {
		w.Contains(w.Exits(int(want[0]-'0'), append([]string{"bed-down", "report"}, strings.Fields(arguments)...)...), want[2:])
	}
	w.Equal("the transcript", w.Read(w.Project+"/s.jsonl"), reply(5, false))
	w.Equal("the text's size", len(w.Read(w.Project+"/a.txt")), 1100)

	w.Exits(0, "sh", "-c", "echo earlier >log; bed-down report --file a.txt --output /dev/stdout >>log")
	w.Contains(w.Read(w.Project+"/log"), "earlier\n{")
	w.Write(w.Project+"/target", "old")
	w.Must(os.Symlink("target", w.Project+"/link"))
	w.BedDown("report", "--file", "a.txt", "--output", "link")
	w.Contains(w.Read(w.Project+"/target"), "heuristic")
}
