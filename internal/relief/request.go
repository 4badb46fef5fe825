// Package relief is the only code that ends a session. It stores what is needed
// to bring the session back, starts a successor, and waits to see it take over.
package relief

import (
	"errors"
	"slices"

	"bed-down/internal/config"
	"bed-down/internal/fault"
	"bed-down/internal/guard"
	"bed-down/internal/proc"
	"bed-down/tmux"
)

// SeatOption remembers a pane's seat for when the pane has no session left to ask.
const SeatOption = "@bed_down_seat"

// Request says what to do to which pane.
type Request struct {
	Pane string `json:"pane"`
	// SessionID, if set, refuses the request once the pane holds another session.
	SessionID string `json:"session_id,omitempty"`
	// Reason goes into the seat's history.
	Reason string `json:"reason"`

	// Undo brings back the predecessor instead of starting a successor.
	Undo bool `json:"undo,omitempty"`
	// Handoff is an absolute path, or empty for the seat's own.
	Handoff string `json:"handoff,omitempty"`
	// Task is nil to inherit the task, and empty to clear it.
	Task *string `json:"task,omitempty"`
	// Flags replace or add to the client's own.
	Flags     []string `json:"flags,omitempty"`
	NewWindow bool     `json:"new_window,omitempty"`
	Keep      bool     `json:"keep,omitempty"`

	Force          bool `json:"force,omitempty"`
	StopBackground bool `json:"stop_background,omitempty"`

	// Caller is the command that made the request, if it runs at the pane's own shell.
	Caller proc.Identity `json:"caller,omitzero"`
	// Keeper is set by the owner of a pane that has AgentOption.
	Keeper *Keeper `json:"-"`
}

func (r *Request) lifts() []guard.Kind {
	switch {
	case r.Force:
		return []guard.Kind{guard.Freshness, guard.Activity, guard.Background}
	case r.StopBackground:
		return []guard.Kind{guard.Background}
	}
	return nil
}

// FindPane returns a pane with all that a relief needs to know of it.
func FindPane(server tmux.Server, id string) (tmux.Pane, error) {
	if id == "" {
		return tmux.Pane{}, fault.Refused("no pane is named: $TMUX_PANE is not set").
			Advise("run this inside tmux, or name a pane: --pane %%3")
	}
	facts := []string{SeatOption, AgentOption, "socket_path", "window_active", "pane_dead"}
	pane, err := server.Pane(id, slices.Concat(facts, config.Names(config.All()))...)
	if errors.Is(err, tmux.ErrNoPane) || errors.Is(err, tmux.ErrNoServer) {
		return pane, fault.Refused("%w", err).Advise("list the panes with: tmux list-panes -a")
	}
	return pane, err
}
