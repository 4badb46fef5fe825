package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"bed-down/internal/disk"
)

// record is the part of a line that anything but the reading needs.
type record struct {
	Type, Subtype     string
	Timestamp         string
	IsSidechain       bool
	IsMeta            bool
	IsCompactSummary  bool
	IsAPIErrorMessage bool
	PermissionMode    string
	Origin            origin
	Message           struct {
		ID, Model  string
		StopReason string `json:"stop_reason"`
		Content    content
	}
	Attachment struct {
		Type, Filename, CommandMode string
		Prompt                      content
		Origin                      origin
		Identity                    struct{ ModelID string }
	}
	Content                     content
	UserFeedback                string
	ToolUseResult               struct{ Answers map[string]string }
	Operation                   string
	AgentName, CustomTitle      string
	PendingBackgroundAgentCount int

	line []byte
}

type origin struct{ Kind string }

// content is the text of a string, or of the text blocks in a list.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(data, (*string)(c)) == nil || json.Unmarshal(data, &blocks) != nil {
		return nil //nolint:nilerr // content of another shape has no text, and spoils nothing else
	}
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	*c = content(strings.Join(texts, "\n"))
	return nil
}

func parseRecord(data []byte) (*record, bool) {
	r := &record{line: data}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), r)
	_, fieldDrifted := errors.AsType[*json.UnmarshalTypeError](err)
	return r, err == nil || fieldDrifted
}

func (r *record) time() time.Time {
	at, _ := time.Parse(time.RFC3339Nano, r.Timestamp)
	return at
}

// reading applies the rule of Read to this record alone.
func (r *record) reading() (Reading, bool) {
	var s scanner
	s.reset(nil, line{data: r.line})
	return s.measure().reading(true)
}

// records visits the stretch's records from last to first, until visit says to stop.
func (b backward) records(visit func(*record) (stop bool)) error {
	return b.walk(func(l line) (bool, error) {
		if l.data == nil {
			l.data = make([]byte, l.end-l.start)
			if n, err := b.source.ReadAt(l.data, l.start); n < len(l.data) {
				return true, shrank(err)
			}
		}
		r, parsed := parseRecord(l.data)
		return parsed && visit(r), nil
	})
}

// fromEnd visits the session's own records that hold a needle, last first.
func fromEnd(path string, needles []string, visit func(*record) (stop bool)) error {
	file, info, err := disk.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	ofSubagent := isSubagent(path)
	err = backward{source: file, to: info.Size(), needles: needles}.records(func(r *record) bool {
		return (ofSubagent || !r.IsSidechain) && visit(r)
	})
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}

// fromStart visits the records in the first few MiB, first first.
func fromStart(path string, visit func(*record) (stop bool)) error {
	file, _, err := disk.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	const head = 8 << 20
	lines := bufio.NewScanner(io.LimitReader(file, head))
	lines.Buffer(nil, head+1)
	for lines.Scan() {
		if r, parsed := parseRecord(lines.Bytes()); parsed && visit(r) {
			break
		}
	}
	return lines.Err()
}
