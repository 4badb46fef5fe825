package transcript

import (
	"bytes"
	"encoding/json"
	"math"
)

// readForward is the rule in its plainest form, for the fast reader to be held against.
func readForward(data []byte, ofSubagent bool) Reading {
	reading := Reading{State: Fresh}
	for line := range bytes.SplitSeq(data, []byte("\n")) {
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
		var record map[string]any
		decoder := json.NewDecoder(bytes.NewReader(line))
		decoder.UseNumber()
		if !json.Valid(line) || decoder.Decode(&record) != nil || record["isSidechain"] == true && !ofSubagent {
			continue
		}
		if record["type"] == "system" && record["subtype"] == "compact_boundary" {
			reading = Reading{State: Compacted}
		}
		message, _ := record["message"].(map[string]any)
		if size := sizeOf(message["usage"]); record["type"] == "assistant" && size > 0 {
			reading = Reading{Measured, size}
		} else if record["type"] == "assistant" && size == notACount {
			reading = Reading{} // which stands for an error
		}
	}
	return reading
}

func sizeOf(value any) (size int64) {
	usage, _ := value.(map[string]any)
	iterations, _ := usage["iterations"].([]any)
	for _, iteration := range iterations {
		if fields, _ := iteration.(map[string]any); fields["type"] == "message" {
			usage = fields
		}
	}
	for _, part := range []string{"input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"} {
		if usage[part] == nil {
			continue
		}
		number, _ := usage[part].(json.Number)
		n, err := number.Float64()
		if err != nil || len(number) >= longestKept || n < 0 || n > mostTokens || n != math.Trunc(n) {
			return notACount
		}
		size += int64(n)
	}
	return size
}
