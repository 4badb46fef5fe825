// Package mockapi is enough of the Messages API to drive the real client from a script.
package mockapi

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bed-down/internal/testkit/script"
)

// API answers by the rules in RulesFile, and keeps each request of a conversation in RequestDir.
type API struct {
	RulesFile  string
	RequestDir string
}

type object = map[string]any

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var asked request
	switch {
	case strings.HasSuffix(r.URL.Path, "/count_tokens"):
		sendJSON(w, http.StatusOK, object{"input_tokens": len(body) / 4})
		return
	case !strings.HasSuffix(r.URL.Path, "/v1/messages") || json.Unmarshal(body, &asked) != nil:
		sendJSON(w, http.StatusNotFound, object{})
		return
	}
	reply := script.Reply{Tokens: script.DefaultTokens, Text: "<summary>a summary</summary>"}
	if asked.isConversation() {
		name := filepath.Join(a.RequestDir, fmt.Sprint(time.Now().UnixNano()))
		if os.WriteFile(name, body, 0o600) == nil {
			_ = os.Rename(name, name+".json")
		}
		reply = asked.nextReply(a.RulesFile)
	}
	select {
	case <-time.After(reply.Delay):
	case <-r.Context().Done():
		return
	}
	if reply.Error {
		sendJSON(w, http.StatusBadRequest, object{"type": "error", "error": object{"type": "invalid_request_error", "message": "scripted"}})
		return
	}
	answer(w, &asked, reply)
}

func answer(w http.ResponseWriter, asked *request, reply script.Reply) {
	usage := object{"input_tokens": 5, "cache_creation_input_tokens": 95, "cache_read_input_tokens": reply.Tokens - 100, "output_tokens": 10}
	block, stop := object{"type": "text", "text": reply.Text}, "end_turn"
	opening, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text}
	if reply.Tool != "" {
		id := "toolu_" + rand.Text()
		input, _ := json.Marshal(reply.Input)
		block, stop = object{"type": "tool_use", "id": id, "name": reply.Tool, "input": reply.Input}, "tool_use"
		opening = object{"type": "tool_use", "id": id, "name": reply.Tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": string(input)}
	}
	message := object{"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": asked.Model, "content": []object{}, "usage": usage}
	if !asked.Stream {
		message["content"], message["stop_reason"] = []object{block}, stop
		sendJSON(w, http.StatusOK, message)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": opening},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}

func sendJSON(w http.ResponseWriter, status int, value object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
