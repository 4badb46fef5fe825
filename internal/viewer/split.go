package viewer

import (
	"os"
	"path/filepath"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/viewer/tui"
	"bed-down/tmux"
)

// viewOption marks a side pane with a key to the file that it shows.
const viewOption = "@bed_down_view"

// Split shows the source beside a pane, which keeps the focus. It does nothing if the window already shows it.
func Split(source Source, beside string) error {
	if beside == "" {
		return fault.Failed("there is no pane to split: $TMUX_PANE is not set").Advise("run this inside tmux, or leave out --split")
	}
	server, key := source.Server, disk.Key(resolved(source.Path))
	// Hooks may ask twice at once. Without a lock, on a read-only disk, the check below still covers the rest.
	if release, err := disk.Lock(disk.Cache("split.lock")); err == nil {
		defer release()
	}
	anchor, err := server.Pane(beside)
	if err != nil {
		return err
	}
	panes, err := server.Panes(viewOption, "pane_dead")
	if err != nil {
		return err
	}
	for _, pane := range panes {
		if pane.Window == anchor.Window && pane.Values[viewOption] == key && pane.Values["pane_dead"] != "1" {
			return nil
		}
	}
	command, err := source.command()
	if err != nil {
		return err
	}
	id, err := server.Run(append(tmux.Command{"split-window", "-dh", "-l", "40%", "-t", beside, "-P", "-F", "#{pane_id}"}, command...))
	if err != nil {
		return err
	}
	title := strings.ReplaceAll(tui.Label(filepath.Base(source.Path)), "#[", "# [") // a border would take that for a style
	_, err = server.Run(
		tmux.Command{"set-option", "-p", "-t", id, viewOption, key},
		tmux.Command{"select-pane", "-t", id, "-T", tmux.Literal(title)})
	return err
}

// command runs the viewer with the caller's settings, which the tmux server may lack.
func (s Source) command() ([]string, error) {
	command := []string{"env"}
	for _, name := range []string{"VISUAL", "EDITOR", "NO_COLOR", "XDG_STATE_HOME"} {
		if value, set := os.LookupEnv(name); set {
			command = append(command, name+"="+value)
		}
	}
	program, err := tui.BedDown()
	if s.Pane != "" {
		return append(command, program, "view", "--pane", s.Pane), err
	}
	return append(command, program, "view", s.Path), err
}

// resolved follows the links in a path, of which the last parts may not exist yet.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}
