package session

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const mostNamesListed = 20

// Named returns the session with this name: the live one, else the one that
// ended last. The pane is empty unless the session is in one of panes.
func Named(name string, panes []tmux.Pane) (Session, tmux.Pane, error) {
	live, configs := Live(panes)
	matches := slices.DeleteFunc(slices.Clone(live), func(s Session) bool { return s.Name != name })
	if len(matches) > 1 {
		return Session{}, tmux.Pane{}, ambiguous(name, matches)
	}
	if len(matches) == 1 {
		var pane tmux.Pane
		if at := slices.IndexFunc(panes, func(p tmux.Pane) bool { return p.ID == matches[0].Pane }); at >= 0 {
			pane = panes[at]
		}
		return matches[0], pane, nil
	}
	path, others := findEnded(name, configs, live)
	if path == "" {
		return Session{}, tmux.Pane{}, unknownName(name, live, others)
	}
	ended, err := FromFile(path)
	return ended, tmux.Pane{}, err
}

// Live lists the sessions in panes and all others that their registries or
// the caller's know of, and the config folders that it looked in.
func Live(panes []tmux.Pane) (live []Session, configs []claude.Config) {
	configs = []claude.Config{claude.ConfigOf(os.Environ())}
	known := map[int]bool{}
	for _, pane := range panes {
		if found, err := InPane(pane); err == nil {
			live, known[found.Entry.PID] = append(live, found), true
			if !slices.Contains(configs, found.Config) {
				configs = append(configs, found.Config)
			}
		}
	}
	for _, config := range configs {
		for _, entry := range config.LiveEntries() {
			if known[entry.PID] {
				continue
			}
			// A client and the worker that it moved its conversation to are one session.
			if found, err := OfProcess(entry.PID); err == nil && !known[found.Entry.PID] {
				live, known[found.Entry.PID] = append(live, found), true
			}
		}
	}
	return live, configs
}

func ambiguous(name string, matches []Session) error {
	var choices strings.Builder
	for _, match := range matches {
		way := "--pane " + match.Pane
		if match.Pane == "" {
			way = "--transcript " + tmux.ShellWords(match.Transcript)
		}
		fmt.Fprintf(&choices, "%s  (in %s)\n", way, words.OneLine(match.Dir))
	}
	return fault.Failed("%q is ambiguous: %d live sessions have that name", name, len(matches)).
		Advise("pick one:\n%s", choices.String())
}

func unknownName(name string, live []Session, ended []string) error {
	var running []string
	for _, s := range live {
		running = append(running, s.Name)
	}
	ended = slices.DeleteFunc(ended, func(name string) bool { return slices.Contains(running, name) })
	advice := listNames("live", running) + listNames("ended", ended)
	return fault.Failed("no session is named %q", name).
		Advise("%s", cmp.Or(advice, "no session has a name yet; give one with: claude -n NAME"))
}

func listNames(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	list := words.OneLine(strings.Join(names[:min(len(names), mostNamesListed)], ", "))
	if len(names) > mostNamesListed {
		list += fmt.Sprintf(", and %d more", len(names)-mostNamesListed)
	}
	return label + ": " + list + "\n"
}
