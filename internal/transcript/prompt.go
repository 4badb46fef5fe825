package transcript

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// OwnMark opens every prompt that bed-down sends, to tell it from the person's.
const OwnMark = "[bed-down]"

// Prompt is something that the person entered.
type Prompt struct {
	Text string
	At   time.Time
	// Local is set for what starts no turn: an answer in a dialog, or a command such as /cost or !ls.
	Local bool
}

// prompt returns what the person entered, if the record holds that.
func (r *record) prompt() (Prompt, bool) {
	if answer := r.dialogAnswer(); answer != "" {
		return Prompt{Text: answer, At: r.time(), Local: true}, true
	}
	var text string
	var from origin
	switch {
	case r.Type == "user" && !r.IsMeta && !r.IsCompactSummary:
		text, from = string(r.Message.Content), r.Origin
	case r.Attachment.Type == "queued_command" && r.Attachment.CommandMode != "task-notification":
		text, from = string(r.Attachment.Prompt), r.Attachment.Origin
	case r.Subtype == "local_command":
		text = string(r.Content)
	}
	if text == "" || from.Kind != "" && from.Kind != "human" || strings.HasPrefix(text, OwnMark) {
		return Prompt{}, false
	}
	if command, isCommand := asTyped(text); isCommand {
		return Prompt{Text: command, At: r.time(), Local: from.Kind == ""}, true
	}
	return Prompt{Text: text, At: r.time()}, from.Kind == "human" || !writtenByClient(text)
}

// dialogAnswer returns what the person wrote in declining a tool or answering the model's question.
func (r *record) dialogAnswer() string {
	if r.UserFeedback != "" {
		return "(declining a tool call) " + r.UserFeedback
	}
	var lines []string
	for _, question := range slices.Sorted(maps.Keys(r.ToolUseResult.Answers)) {
		lines = append(lines, "(asked: "+question+") "+r.ToolUseResult.Answers[question])
	}
	return strings.Join(lines, "\n")
}

// asTyped undoes the tags in which the client records a command.
func asTyped(text string) (string, bool) {
	switch {
	case strings.HasPrefix(text, "<command-name>"), strings.HasPrefix(text, "<command-message>"):
		return strings.TrimSpace(inTag(text, "command-name") + " " + inTag(text, "command-args")), true
	case strings.HasPrefix(text, "<bash-input>"):
		return "!" + inTag(text, "bash-input"), true
	}
	return "", false
}

func inTag(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inside, _, _ := strings.Cut(rest, "</"+tag+">")
	return inside
}

// writtenByClient is for records that do not name their origin.
func writtenByClient(text string) bool {
	for _, opening := range []string{
		"<local-command-", "<bash-std", "<task-notification", "<system-reminder", "[Request interrupted",
	} {
		if strings.HasPrefix(text, opening) {
			return true
		}
	}
	return false
}
