package transcript

import (
	"cmp"
	"strings"
	"time"
)

// Choices is what the person picked inside a session, after its command line.
type Choices struct {
	// PermissionMode is the mode at the last prompt, or nothing.
	PermissionMode string
	// Model is the id that the client last told the model it was.
	Model string
	// PickedModel and PickedEffort are nil unless /model or /effort was used.
	// They are empty when the choice was made in a menu and no record names it.
	PickedModel, PickedEffort *string
}

// ReadChoices returns the choices made since the client started.
func ReadChoices(path string, started time.Time) (Choices, error) {
	var choices Choices
	needles := []string{`"permissionMode"`, `"modelId"`, "<command-name>", "<local-command-stdout>"}
	tookEffect := false // a menu that was cancelled leaves a command record too
	err := fromEnd(path, needles, func(r *record) bool {
		if at := r.time(); !at.IsZero() && at.Before(started.Add(-time.Second)) {
			return true
		}
		if r.Type == "user" {
			choices.PermissionMode = cmp.Or(choices.PermissionMode, r.PermissionMode)
		}
		choices.Model = cmp.Or(choices.Model, r.Attachment.Identity.ModelID)
		if output, isOutput := strings.CutPrefix(string(r.Message.Content+r.Content), "<local-command-stdout>"); isOutput {
			tookEffect = strings.HasPrefix(output, "Set ")
		}
		if prompt, typed := r.prompt(); typed && prompt.Local && tookEffect {
			tookEffect = false
			command, argument, _ := strings.Cut(prompt.Text, " ")
			switch {
			case command == "/model" && choices.PickedModel == nil:
				// The id is safer than the argument, which the client may have rejected.
				choices.PickedModel = new(cmp.Or(choices.Model, argument))
			case command == "/effort" && choices.PickedEffort == nil:
				choices.PickedEffort = &argument
			}
		}
		return false
	})
	return choices, err
}
