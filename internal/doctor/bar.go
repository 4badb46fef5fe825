package doctor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"bed-down/internal/config"
	"bed-down/internal/loader"
	"bed-down/tmux"
)

const reload = "reload tmux.conf, with the plugin's line after your theme's"

func (f *Findings) checkTmux(server tmux.Server) (running bool) {
	version, err := server.Run(tmux.Command{"display-message", "-p", "#{version}"})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		f.problem("tmux", "tmux is not on PATH", "install tmux 3.2 or later")
	case err != nil:
		f.problem("tmux", err.Error(), "start tmux, and run this inside it")
	case isOlder(version, "3.2"):
		f.problem("tmux", "the server is version "+version, "install tmux 3.2 or later, and restart the server")
	default:
		f.ok("tmux", "version %s", version)
	}
	return err == nil
}

// isOlder compares the numbers in two versions. One with no numbers, such as "master", is not older.
func isOlder(version, than string) bool {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	mine, theirs := strings.FieldsFunc(version, notDigit), strings.FieldsFunc(than, notDigit)
	for i := range min(len(mine), len(theirs)) {
		a, _ := strconv.Atoi(mine[i])
		if b, _ := strconv.Atoi(theirs[i]); a != b {
			return a < b
		}
	}
	return false
}

func (f *Findings) checkBar(server tmux.Server, self string) {
	names := append(config.Names(config.Keys), loader.CommandOption,
		"status", "status-interval", "status-right", "status-right-length", "w:#{T:status-right}")
	pane, err := server.Pane(os.Getenv("TMUX_PANE"), names...)
	if err != nil {
		panes, _ := server.Panes(names...)
		pane = append(panes, tmux.Pane{})[0]
	}
	switch loaded := pane.Values[loader.CommandOption]; loaded {
	case "":
		f.problem("loader", "bed-down is not loaded in this server", "add the plugin to tmux.conf and reload it, or in the checkout: make run")
		return
	case tmux.ShellWords(self):
		f.ok("loader", "loaded")
	default:
		f.note("loader", "the server runs another copy: "+loaded, "keep one copy, and "+reload)
	}
	f.checkPlaceholder(server, pane.Values)
	f.checkWidth(pane.Values)
	f.checkKeys(server, pane.Values)
}

func (f *Findings) checkPlaceholder(server tmux.Server, values map[string]string) {
	wiring, err := loader.Inspect(server, values["status-right"])
	switch {
	case err != nil:
		f.problem("placeholder", err.Error(), "run this again")
	case values["status"] == "off":
		f.problem("placeholder", "the status line is off, so nothing refreshes the figures", "tmux set -g status on")
	case !wiring.Ticks:
		f.problem("placeholder", "status-right was replaced after bed-down loaded, so nothing refreshes the figures", reload)
	case wiring.Unfilled:
		f.problem("placeholder", "a #{bed_down} placeholder was set after bed-down loaded", reload)
	case !wiring.Shown:
		f.problem("placeholder", "no format shows a segment", "put #{bed_down} in status-right, and "+reload)
	case values["status-interval"] == "0":
		f.problem("placeholder", "status-interval is 0, so the figures refresh only on a redraw", "tmux set -g status-interval 5")
	default:
		f.ok("placeholder", "in place, refreshed every %s s", values["status-interval"])
	}
}

func (f *Findings) checkWidth(values map[string]string) {
	width, _ := strconv.Atoi(values["w:#{T:status-right}"])
	if limit, _ := strconv.Atoi(values["status-right-length"]); limit > 0 && width > limit {
		f.problem("width", fmt.Sprintf("status-right needs %d columns and is cut at %d", width, limit),
			fmt.Sprintf("tmux set -g status-right-length %d", width+20))
		return
	}
	f.ok("width", "status-right takes %d columns, and its limit is %s", width, values["status-right-length"])
}

func (f *Findings) checkKeys(server tmux.Server, options config.Values) {
	var bound []string
	for _, key := range loader.Keys() {
		name := key.Name(options)
		if name == "" {
			continue
		}
		other := "set " + key.Option.Name + " to a free key, and reload tmux.conf"
		switch binding, ours, err := loader.Binding(server, name); {
		case err != nil:
			f.problem("keys", fmt.Sprintf("%s: %q is not a key", key.Option.Name, name), other)
		case ours:
			bound = append(bound, name)
		case binding == "":
			f.problem("keys", "prefix "+name+" is not bound", reload)
		default:
			f.problem("keys", "prefix "+name+" is yours, so bed-down left it: "+strings.Join(strings.Fields(binding), " "), other)
		}
	}
	if len(bound) > 0 {
		f.ok("keys", "prefix %s", strings.Join(bound, ", "))
	}
}
