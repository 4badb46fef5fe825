package loader

import (
	"slices"
	"strings"

	"bed-down/internal/config"
	"bed-down/tmux"
)

const keyCommand = "#{" + CommandOption + "} key "

// Key is one of bed-down's keys.
type Key struct {
	Option config.Option
	Action string
	Note   string
}

// Keys lists the keys, whether or not they are bound.
func Keys() []Key {
	return []Key{
		{config.KeyNow, "now", "Bed down this pane"},
		{config.KeySuccessor, "successor", "Wake a successor in a new window"},
		{config.KeyUndo, "undo", "Undo the last bed-down here"},
		{config.KeyBoard, "board", "Show the board"},
		{config.KeyView, "view", "View this seat's handoff"},
	}
}

// Name returns the key that the options ask for, or nothing if it is turned off.
func (k Key) Name(options config.Values) string {
	name := strings.TrimSpace(options.Text(k.Option))
	if slices.Contains([]string{"off", "none", "no"}, strings.ToLower(name)) {
		return ""
	}
	return name
}

// Binding returns what a key after the prefix is bound to, and whether that is
// bed-down. The error is for a name that is no key.
func Binding(server tmux.Server, name string) (binding string, ours bool, err error) {
	binding, err = server.Run(tmux.Command{"list-keys", "-T", "prefix", "--", name})
	if err != nil && strings.Contains(err.Error(), "unknown key") {
		return "", false, nil // which is how tmux says that a valid key is not bound
	}
	return binding, strings.Contains(binding, keyCommand), err
}

// keyChanges removes bed-down's bindings and, with bind, makes those that the
// options ask for on keys that are free.
func keyChanges(server tmux.Server, options config.Values, bind bool) ([]tmux.Command, error) {
	listing, err := server.Run(tmux.Command{"list-keys"})
	if err != nil {
		return nil, err
	}
	var commands []tmux.Command
	for line := range strings.Lines(listing) {
		if _, rest, found := strings.Cut(line, "-T prefix "); found && strings.Contains(line, keyCommand) {
			commands = append(commands, tmux.Command{"unbind-key", "--", unquoteKey(strings.Fields(rest)[0])})
		}
	}
	for _, key := range Keys() {
		name := key.Name(options)
		if !bind || name == "" {
			continue
		}
		if binding, ours, err := Binding(server, name); err == nil && (binding == "" || ours) {
			run := tmux.Command{"run-shell", "-b", keyCommand + key.Action + " '#{pane_id}' '#{client_name}' >/dev/null 2>&1 || true"}
			commands = append(commands, tmux.Command{"bind-key", "-N", key.Note, "--", name, run.String()})
		}
	}
	return commands, nil
}

// unquoteKey undoes the quoting of list-keys, as in \# or "M-{".
func unquoteKey(listed string) string {
	if len(listed) > 2 && (listed[0] == '"' || listed[0] == '\'') {
		listed = listed[1 : len(listed)-1]
	}
	if at := len(listed) - 2; at >= 0 && listed[at] == '\\' {
		return listed[:at] + listed[at+1:]
	}
	return listed
}
