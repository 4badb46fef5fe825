package claude

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"bed-down/internal/disk"
)

const subagentPrefix = "agent-"

// Subagent is an agent that a session started.
type Subagent struct {
	ID         string
	Name       string // its name, else its description, type or id
	Transcript string
	// Finished is never set if the parent was killed.
	Finished bool
}

// Subagents lists the subagents of the session with this transcript, in order
// of file name and without the client's compaction helpers.
func Subagents(transcript string) []Subagent {
	files, _ := os.ReadDir(subagentDir(transcript))
	var subagents []Subagent
	for _, file := range files {
		base, isTranscript := strings.CutSuffix(file.Name(), transcriptSuffix)
		id, isSubagent := strings.CutPrefix(base, subagentPrefix)
		if isTranscript && isSubagent && !strings.HasPrefix(id, "acompact-") {
			subagents = append(subagents, SubagentOf(transcript, id))
		}
	}
	return subagents
}

// SubagentOf describes one subagent of the session with this transcript.
func SubagentOf(transcript, id string) Subagent {
	base := filepath.Join(subagentDir(transcript), subagentPrefix+id)
	var meta struct {
		Name, Description, AgentType string
		Finished                     bool
	}
	if data, _, err := disk.Read(base+".meta.json", 1<<20); err == nil {
		_ = json.Unmarshal(data, &meta) // the id stands in for whatever is missing
	}
	return Subagent{
		ID: id, Name: cmp.Or(meta.Name, meta.Description, meta.AgentType, subagentPrefix+id),
		Transcript: base + transcriptSuffix, Finished: meta.Finished,
	}
}

func subagentDir(transcript string) string {
	return filepath.Join(strings.TrimSuffix(transcript, transcriptSuffix), "subagents")
}
