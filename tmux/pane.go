package tmux

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// ErrNoPane reports a pane id that is malformed or that names no pane.
var ErrNoPane = errors.New("no such tmux pane")

// Pane is one pane, as it was when it was listed.
type Pane struct {
	ID     string // such as %3
	Window string // such as @1
	PID    int    // of the pane's first process
	// Values holds each requested format variable or option that is not empty.
	Values map[string]string
}

var paneIdentity = []string{"pane_id", "window_id", "pane_pid"}

// Panes lists every pane of the server once, with the named format variables
// and options.
func (s Server) Panes(names ...string) ([]Pane, error) {
	return s.queryPanes(Command{"list-panes", "-a", "-F"}, names)
}

// Pane returns the pane with this id. Anything but an id is refused, since
// tmux reads an empty or partial target as some other pane.
func (s Server) Pane(id string, names ...string) (Pane, error) {
	if !isPaneID(id) {
		return Pane{}, fmt.Errorf("%w: %q is not a pane id such as %%3", ErrNoPane, id)
	}
	panes, err := s.queryPanes(Command{"display-message", "-p", "-t", id}, names)
	if err != nil && !strings.Contains(err.Error(), "can't find") {
		return Pane{}, err
	}
	if len(panes) != 1 || panes[0].ID != id {
		return Pane{}, fmt.Errorf("%w: %s", ErrNoPane, id)
	}
	return panes[0], nil
}

func (s Server) queryPanes(command Command, names []string) ([]Pane, error) {
	rows, err := s.Query(command, slices.Concat(paneIdentity, names)...)
	if err != nil {
		return nil, err
	}
	panes := make([]Pane, 0, len(rows))
	listed := make(map[string]bool, len(rows)) // a linked window is listed once per session
	for _, row := range rows {
		if listed[row[0]] {
			continue
		}
		listed[row[0]] = true
		pid, _ := strconv.Atoi(row[2])
		pane := Pane{ID: row[0], Window: row[1], PID: pid, Values: map[string]string{}}
		for i, value := range row[len(paneIdentity):] {
			if value != "" {
				pane.Values[names[i]] = value
			}
		}
		panes = append(panes, pane)
	}
	return panes, nil
}

// Query appends a format to command, such as list-clients -F, and returns the
// named values of each row. Values may hold tabs and newlines.
func (s Server) Query(command Command, names ...string) ([][]string, error) {
	separator := "|" + strconv.FormatUint(uint64(rand.Uint32()), 36) + "|"
	format := "#{" + strings.Join(names, "}"+separator+"#{") + "}" + separator
	reply, err := s.Run(append(slices.Clip(command), format))
	if err != nil {
		return nil, err
	}
	fields := strings.Split(reply, separator)
	fields = fields[:len(fields)-1]
	if len(fields)%len(names) != 0 {
		return nil, fmt.Errorf("tmux %s: the reply was cut short", command[0])
	}
	rows := slices.Collect(slices.Chunk(fields, len(names)))
	for i := 1; i < len(rows); i++ {
		rows[i][0] = strings.TrimPrefix(rows[i][0], "\n")
	}
	return rows, nil
}

func isPaneID(id string) bool {
	digits, found := strings.CutPrefix(id, "%")
	_, err := strconv.ParseUint(digits, 10, 32)
	return found && err == nil
}
