package acceptance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

// killBedDown kills every bed-down of this world, the pane's own helper included.
func killBedDown(w *world.World) {
	for _, pid := range w.Processes() {
		if proc.Executable(pid) == world.Program("bed-down") {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func isTmuxCommand(pid int) bool {
	arguments, _, _ := proc.Command(pid)
	return slices.Contains(arguments, "if-shell")
}

func TestTwoHundredReliefsKilledAtRandomLoseNothing(t *testing.T) {
	const seats, reliefsEach = 8, 25
	for seat := range seats {
		t.Run(fmt.Sprint("seed ", seat), func(t *testing.T) {
			w := newWorld(t)
			if w.StandInOnly(); testing.Short() && seat > 0 {
				t.Skip("one seat is enough for -short")
			}
			random := rand.New(rand.NewPCG(uint64(seat), 0))
			pane, current := ready(w, "")
			outcomes := map[string]int{}
			for round := range reliefsEach {
				pane.Handoff(fmt.Sprint("handoff ", round))
				client, shell := pane.Client(), pane.Format("#{pane_pid}")
				relief := w.Command("bed-down", "now", "--pane", pane.ID)
				w.Must(relief.Start())
				// Most of a relief's time is spent waiting, so half the kills are aimed at the moment of the hang-up.
				if round%2 == 0 {
					for deadline := time.Now().Add(5 * time.Second); client.Alive() && time.Now().Before(deadline); {
						time.Sleep(time.Millisecond)
					}
					time.Sleep(time.Duration(random.IntN(30)) * time.Millisecond)
				} else {
					time.Sleep(time.Duration(random.IntN(1200)) * time.Millisecond)
				}
				_ = relief.Process.Kill()
				killBedDown(w)
				if relief.Wait() == nil {
					outcomes["finished"]++
					current = settled(w, pane)
					continue
				}
				// A tmux command outlives the process that ran it, and may yet end the session.
				w.Until("tmux to finish", func() bool { return !slices.ContainsFunc(w.Processes(), isTmuxCommand) })
				outcome := "left running"
				w.Until("the old session, or an undo that works", func() bool {
					if !client.Alive() || pane.Format("#{pane_pid}") != shell {
						outcome = "undone"
						return w.Run("bed-down", "undo", "--pane", pane.ID).Code == 0
					}
					return pane.Check().SessionID == current.SessionID
				})
				outcomes[outcome]++
				w.Equal("session", pane.Await(session.Idle).SessionID, current.SessionID)
			}
			t.Log(outcomes)
		})
	}
}
