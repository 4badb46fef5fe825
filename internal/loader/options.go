package loader

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"bed-down/tmux"
)

// readOptions returns the global options that the loader may change or that
// may hold a placeholder, themes' own options among them.
func readOptions(server tmux.Server) (map[string]string, error) {
	listing, err := server.Run(tmux.Command{"show-options", "-g"})
	if err != nil {
		return nil, err
	}
	names := []string{
		"status-left", statusRight, rightLength, interval,
		"window-status-format", "window-status-current-format", "pane-border-format",
	}
	for line := range strings.Lines(listing) {
		name, value, _ := strings.Cut(line, " ")
		mayHoldPlaceholder := strings.HasPrefix(name, "@") || strings.HasPrefix(name, "status-format[") || name == "set-titles-string"
		if mayHoldPlaceholder && (strings.Contains(name+value, "bed_down") || strings.Contains(name+value, "bed-down")) {
			names = append(names, name)
		}
	}
	// The listing quotes its values. Formats would give a session's own value, and need a session to exist.
	mark := "end-of-option-" + strconv.FormatUint(uint64(rand.Uint32()), 36)
	var commands []tmux.Command
	for _, name := range names {
		commands = append(commands, tmux.Command{"show-options", "-gqv", name}, tmux.Command{"list-commands", "-F", mark, "kill-server"})
	}
	reply, err := server.Run(commands...)
	if err != nil {
		return nil, err
	}
	options := make(map[string]string, len(names))
	for i, value := range strings.SplitN(reply+"\n", mark+"\n", len(names)+1)[:len(names)] {
		options[names[i]] = strings.TrimSuffix(value, "\n")
	}
	return options, nil
}
