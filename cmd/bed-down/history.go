package main

import (
	"fmt"
	"os"

	"bed-down/internal/fault"
	"bed-down/internal/history"
	"bed-down/internal/relief"
	"bed-down/internal/seat"
	"bed-down/internal/session"
	"bed-down/internal/words"
	"bed-down/tmux"
)

type historyCommand struct {
	Name string `arg:"" optional:"" help:"A seat's name or id. By default, the seat in this pane."`
	seatTarget
	JSON    bool `xor:"output" help:"Print JSON."`
	Handoff *int `xor:"output" placeholder:"N" help:"Print the handoff of relief N."`
	Screen  *int `xor:"output" placeholder:"N" help:"Print the screen and any unsent draft from before relief N."`
}

func (c *historyCommand) Run() error {
	holder, live, err := c.findSeat()
	if err != nil {
		return err
	}
	var saved []byte
	switch {
	case c.Handoff != nil:
		saved, err = history.Handoff(&holder, *c.Handoff)
	case c.Screen != nil:
		saved, err = history.Screen(&holder, *c.Screen)
	default:
		return c.list(&holder, live)
	}
	if err != nil {
		return err
	}
	return printFile(saved)
}

func (c *historyCommand) list(holder *seat.Seat, live *session.Session) error {
	sessions, err := history.Of(holder, live)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(sessions)
	}
	return sessions.Print(os.Stdout)
}

func (c *historyCommand) findSeat() (seat.Seat, *session.Session, error) {
	if c.Name != "" && c.Pane != "" {
		return seat.Seat{}, nil, fault.Usage("give a name or --pane, not both")
	}
	if c.Name != "" {
		return c.findByName()
	}
	found, err := c.find()
	if err == nil {
		return found.seat, &found.live, nil
	}
	if found != nil && found.live.ID == "" {
		if former, loadErr := seat.Load(found.options[relief.SeatOption]); loadErr == nil {
			return former, nil, nil
		}
	}
	return seat.Seat{}, nil, err
}

// findByName asks the live sessions first: a stored name may predate a /rename, or be another seat's.
func (c *historyCommand) findByName() (seat.Seat, *session.Session, error) {
	panes, _ := tmux.Server{}.Panes()
	holder, others, err := history.Find(c.Name)
	var live *session.Session
	if named, _, nameErr := session.Named(c.Name, panes); nameErr == nil && named.Activity != session.Ended {
		others, live = append(others, holder), &named
		holder, err = seat.Of(live)
	}
	for _, other := range others {
		if other.ID != holder.ID && other.Stored() && !c.JSON {
			fmt.Fprintf(os.Stderr, "also named so, in %s: bed-down history %s\n", words.OneLine(other.Dir), other.ID)
		}
	}
	return holder, live, err
}

type cleanCommand struct {
	Archive bool `help:"Move them to the archive in the state folder instead."`
	DryRun  bool `help:"Say what would go, and change nothing."`
}

func (c *cleanCommand) Run() error {
	return history.Cleaning{Archive: c.Archive, DryRun: c.DryRun}.Run(os.Stdout)
}
