package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

const (
	megabyte = 1_000_000
	// A reply of 150,000 tokens, 75% of the default budget.
	reply = `{"isSidechain":false,"message":{"model":"claude-opus-5-5","id":"msg_1","role":"assistant","content":[{"type":"text","text":"done"}],` +
		`"stop_reason":"end_turn","usage":{"input_tokens":3,"cache_creation_input_tokens":1000,"cache_read_input_tokens":148997,` +
		`"output_tokens":50}},"type":"assistant","timestamp":"2026-01-01T00:00:00.000Z"}` + "\n"
)

func toolResult(size int) string {
	const line = `\tfmt.Println(\"a line of source code\")\n`
	return `{"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":"` + strings.Repeat(line, size/len(line)) + `"}]}}` + "\n"
}

// fill writes a transcript of about size bytes out of one repeated stretch.
func fill(w *world.World, path, stretch string, size int) string {
	w.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.Create(path)
	w.Must(err)
	buffered := bufio.NewWriter(file)
	for written := 0; written < size; written += len(stretch) {
		_, _ = buffered.WriteString(stretch) // Flush reports any failure
	}
	w.Must(buffered.Flush())
	w.Must(file.Sync())
	w.Must(file.Close())
	return path
}

func BenchmarkStatus(b *testing.B) {
	for _, size := range []int{1, 100, 1000} {
		b.Run(fmt.Sprintf("%dMB", size), func(b *testing.B) {
			w := world.Bare(b)
			status := bedDown("75% OK", "status", "--transcript", fill(w, w.Path("s.jsonl"), reply+toolResult(4000), size*megabyte))
			compare(b, w, "x-empty", status, empty(w))
			reportPeak(b, w, status)
			info, err := os.Stat(status.words[0])
			w.Must(err)
			b.ReportMetric(float64(info.Size())/megabyte, "MB-binary")
		})
	}
	b.Run("15MB-line", func(b *testing.B) {
		w := world.Bare(b)
		status := bedDown("75% OK", "status", "--transcript", fill(w, w.Path("s.jsonl"), reply+toolResult(15*megabyte), 1))
		compare(b, w, "x-empty", status, empty(w))
		reportPeak(b, w, status)
	})
}

func BenchmarkRecorded(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("BED_DOWN_CORPUS"), "recorded", "*.jsonl"))
	if len(paths) == 0 {
		b.Skip("BED_DOWN_CORPUS names no folder of transcripts")
	}
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl"), func(b *testing.B) {
			w := world.Bare(b)
			compare(b, w, "x-empty", bedDown("#[", "status", "--transcript", path), empty(w))
		})
	}
}

func BenchmarkPeers(b *testing.B) {
	w := world.Bare(b)
	path := fill(w, w.Path("home/.claude/projects/p/s.jsonl"), reply+toolResult(4000), 100*megabyte)
	payload := fmt.Sprintf(`{"session_id":"s","transcript_path":%q,"cwd":%[2]q,"model":{"id":"claude-opus-5-5","display_name":"Opus"},`+
		`"workspace":{"current_dir":%[2]q,"project_dir":%[2]q}}`, path, w.Project)
	pipeline := func(script, prints string) program {
		return program{words: []string{"/bin/sh", "-c", script, "sh", path}, prints: prints}
	}
	node, _ := exec.LookPath("node")
	npm := func(prints, name string, arguments ...string) program {
		return program{words: append([]string{node, filepath.Join(os.Getenv("BED_DOWN_PEERS"), name)}, arguments...), input: payload, prints: prints}
	}
	for _, peer := range []struct {
		name, needs string
		program
	}{
		{"tac-grep", "tac", pipeline(`tac "$1" | grep -m 1 -o '"usage":{[^}]*'`, "148997")},
		{"tail-jq", "jq", pipeline(`tail -n 20 "$1" | jq -s 'map(.message.usage // empty) | last | `+
			`.input_tokens + .cache_read_input_tokens + .cache_creation_input_tokens'`, "150000")},
		{"ccstatusline", os.Getenv("BED_DOWN_PEERS") + "/ccstatusline", npm("150.0k", "ccstatusline")},
		{"ccusage", os.Getenv("BED_DOWN_PEERS") + "/ccusage", npm("150,000", "ccusage", "statusline", "--offline", "--no-cache")},
	} {
		b.Run(peer.name, func(b *testing.B) {
			if _, err := exec.LookPath(peer.needs); err != nil {
				b.Skip(err)
			}
			compare(b, w, "x-bed-down", peer.program, bedDown("75% OK", "status", "--transcript", path))
		})
	}
}
