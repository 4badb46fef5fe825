// Package script decides what the pretend model does. The mock API and the
// stand-in client both follow it, so one test runs against either.
//
// A prompt scripts its own turn:
//
//	<<tokens N>>          the context has N tokens from here on
//	<<slow MS>>           wait before the next reply
//	<<bash COMMAND>>      run a command
//	<<background COMMAND>>
//	<<write PATH TEXT>>   write a file; \n in TEXT is a newline
//	<<agent PROMPT>>      start a background subagent; its own script uses [[ ]]
//	<<tool NAME JSON>>    call any tool
//	<<say TEXT>>          the last reply
//	<<error>>             the API refuses the request
//
// Rules script the turns that a test does not type, such as bed-down's own prompts.
package script

import (
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// DefaultTokens is the size of a conversation that never names one.
const DefaultTokens = 20_000

// Reply is one answer of the model. The last of a turn calls no tool.
type Reply struct {
	Tokens int64 // 0 keeps the size
	Delay  time.Duration
	Text   string
	Tool   string
	Input  map[string]any
	Error  bool
}

// Rule adds Script to a turn whose input matches. $1 is the match's first group.
type Rule struct {
	Match  string
	Script string
}

var directive = regexp.MustCompile(`(?s)<<(\w+) ?(.*?)>>`)

// Expand returns the script of a turn: the prompt's own, else that of the
// first rule in the file that matches anything sent with it.
func Expand(prompt, input, rulesFile string) string {
	if directive.MatchString(prompt) {
		return prompt
	}
	var rules []Rule
	data, _ := os.ReadFile(rulesFile)
	_ = json.Unmarshal(data, &rules) // most tests have none
	for _, rule := range rules {
		pattern := regexp.MustCompile(rule.Match)
		if match := pattern.FindStringSubmatchIndex(input); match != nil {
			return string(pattern.ExpandString(nil, rule.Script, input, match))
		}
	}
	return ""
}

// Replies returns the answers of a turn, in order.
func Replies(script string) []Reply {
	var replies []Reply
	next := Reply{Text: "done"}
	call := func(tool string, input map[string]any) {
		next.Tool, next.Input = tool, input
		replies, next = append(replies, next), Reply{Tokens: next.Tokens, Text: "done"}
	}
	for _, match := range directive.FindAllStringSubmatch(script, -1) {
		argument := match[2]
		first, rest, _ := strings.Cut(argument, " ")
		number, _ := strconv.ParseInt(first, 10, 64)
		switch match[1] {
		case "tokens":
			next.Tokens = number
		case "slow":
			next.Delay = time.Duration(number) * time.Millisecond
		case "say":
			next.Text = argument
		case "error":
			next.Error = true
		case "bash", "background":
			call("Bash", map[string]any{"command": argument, "description": "scripted", "run_in_background": match[1] == "background"})
		case "write":
			call("Write", map[string]any{"file_path": first, "content": strings.ReplaceAll(rest, `\n`, "\n")})
		case "agent":
			prompt := strings.NewReplacer("[[", "<<", "]]", ">>").Replace(argument)
			call("Agent", map[string]any{"description": "helper", "prompt": prompt, "subagent_type": "general-purpose", "run_in_background": true})
		case "tool":
			var input map[string]any
			_ = json.Unmarshal([]byte(rest), &input)
			call(first, input)
		}
	}
	return append(replies, next)
}
