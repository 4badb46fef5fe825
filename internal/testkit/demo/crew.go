package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
)

// member is one pretend session.
type member struct {
	name  string
	flags []string
	// past is its size at even steps over the last two hours; a fall is a compaction.
	past []int64
	// prompt is what it is doing when the demo opens, and script how that goes.
	prompt, script string
	handoff        string
	relieved       bool
	// helpers names its subagents: the one that finishes, then the one that runs on.
	helpers []string
}

var crew = []member{
	{name: "api", past: []int64{22, 61, 118, 164, 41, 74, 102, 139, 177, 204}, handoff: apiHandoff,
		prompt: "Write your handoff", script: "<<say It is written. Press the prefix, then B, to bed me down.>>"},
	{name: "frontend", past: []int64{19, 33, 58, 71, 96, 118, 131, 152, 171}},
	{name: "migration", helpers: []string{"survey-schema", "backfill"}, past: []int64{21, 26, 48, 55, 83, 97}, prompt: "Move the orders table, with helpers",
		script: "<<agent [[tokens 38200]]>> <<agent [[tokens 126400]] [[bash true]] [[slow 86400000]] >>"},
	{name: "deploy", flags: []string{"--setting-sources", ""}, past: []int64{20, 31, 44, 62},
		prompt: "Roll out to staging", script: "<<bash true>>"},
	{name: "docs", past: []int64{18, 52, 90, 127, 168, 201}, handoff: docsHandoff, relieved: true},
}

const apiHandoff = "# Handoff: api\n\n## Next action\n\nMake `Retry` honour `Retry-After`, then run `go test ./client/...`.\n\n" +
	"## Goal\n\nNo request is lost when the gateway answers 429.\n\n" +
	"## Concluded, and how it was checked\n\n- The drops start at 50 requests a second: `make load`.\n- The pool is **not** the cause.\n\n" +
	"## Ruled out\n\n- A longer timeout. It only hides the queue.\n\n" +
	"## In progress\n\n```go\nfunc wait(reply *http.Response) time.Duration {\n\treturn 2 * time.Second // to come from the header\n}\n```\n"

const docsHandoff = "# Handoff: docs\n\n## Next action\n\nWrite the page on upgrades.\n"

// seed writes the transcript of a session that has been at work for two hours, and returns its id.
func (m *member) seed(dir string, number int) (string, error) {
	const requestsPerStep = 9
	id := fmt.Sprintf("00000000-0000-4000-8000-%012d", number)
	steps := (len(m.past) - 1) * requestsPerStep
	var lines strings.Builder
	encoder := json.NewEncoder(&lines)
	for step := 0; step <= steps; step++ {
		from, to := m.past[step/requestsPerStep]*1000, m.past[min(step/requestsPerStep+1, len(m.past)-1)]*1000
		at := time.Now().Add(-2 * time.Hour * time.Duration(steps-step) / time.Duration(steps))
		tokens := from + (to-from)*int64(step%requestsPerStep)/requestsPerStep
		if to < from && step%requestsPerStep > 0 {
			tokens = to
		}
		if to < from && step%requestsPerStep == 1 {
			_ = encoder.Encode(map[string]any{"type": "system", "subtype": "compact_boundary", "timestamp": at})
		}
		usage := map[string]int64{"input_tokens": tokens + 312}
		_ = encoder.Encode(map[string]any{"type": "assistant", "timestamp": at, "message": map[string]any{"usage": usage}})
	}
	return id, disk.WriteCache(claude.ConfigOf(os.Environ()).Transcript(dir, id), []byte(lines.String()))
}

// nameHelpers reports whether the subagents have got as far as the script takes them, and
// if so gives them their names, since the stand-in calls every one "helper".
func (m *member) nameHelpers(transcript string) bool {
	subagents := claude.Subagents(transcript)
	if len(m.helpers) == 0 {
		return true
	}
	if len(subagents) != 2 || subagents[0].Finished == subagents[1].Finished {
		return false
	}
	for _, subagent := range subagents {
		name := m.helpers[1]
		if subagent.Finished {
			name = m.helpers[0]
		}
		meta, _ := json.Marshal(map[string]any{"name": name, "finished": subagent.Finished})
		_ = disk.WriteCache(strings.TrimSuffix(subagent.Transcript, ".jsonl")+".meta.json", meta)
	}
	return true
}
