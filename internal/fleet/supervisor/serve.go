// Package supervisor keeps the fleet moving. It holds no state that matters, so it can be killed at any moment.
package supervisor

import (
	"bufio"
	"context"
	"log"
	"os"
	"sync"
	"syscall"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/fleet/routine"
	"bed-down/internal/words"
)

const (
	sweepEvery = 15 * time.Second
	// A laptop that opens in the morning may have a routine due on every agent.
	mostRoutinesAtOnce = 4
)

type supervisor struct {
	root home.Root
	// door lines up the agents that wait for a place.
	door sync.Mutex

	mu         sync.Mutex
	tenders    map[string]chan struct{}
	complaints map[string]string
}

// Serve supervises until ctx ends or the fleet's folder goes. It returns disk.ErrLocked if another process does.
func Serve(ctx context.Context, root home.Root) error {
	program, err := home.Program()
	if err != nil {
		return err
	}
	built := disk.StampOf(program)
	release, err := root.Supervise()
	if err != nil {
		return err
	}
	defer release()
	bell, err := listen(root)
	if err != nil {
		return err
	}
	defer bell.Close()
	s := &supervisor{root: root, tenders: map[string]chan struct{}{}, complaints: map[string]string{}}
	sweepNow := make(chan struct{}, 1)
	go func() {
		for names := bufio.NewScanner(bell); names.Scan(); {
			if a := (agent.Agent{Root: root, Name: names.Text()}); agent.CheckName(a.Name) == nil {
				s.attend(a)
			} else {
				nudge(sweepNow)
			}
		}
	}()
	for own := disk.StampOf(bellPath(root)).Inode; disk.StampOf(bellPath(root)).Inode == own; {
		if disk.StampOf(program) != built {
			// After an update. To all else this is a kill and a restart, and it returns only if the program is unusable.
			s.complain("taking up "+program, syscall.Exec(program, os.Args, os.Environ()))
		}
		s.sweep(func() { nudge(sweepNow) })
		select {
		case <-ctx.Done():
			return nil
		case <-sweepNow:
		case <-time.After(sweepEvery):
		}
	}
	return nil
}

func nudge(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// sweep finds all work from the disk alone.
func (s *supervisor) sweep(again func()) {
	agents := agent.All(s.root)
	room := mostRoutinesAtOnce
	for _, a := range agents {
		if resident.NeedsTending(a) {
			s.attend(a)
		}
		running, err := routine.Collect(a)
		s.complain(a.Name+", ending a routine", err)
		room -= running
	}
	for _, a := range agents {
		started, err := routine.StartDue(a, room, again)
		s.complain(a.Name+", starting a routine", err)
		room -= started
	}
}

// complain logs an error once, however often it comes back.
func (s *supervisor) complain(about string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		delete(s.complaints, about)
	} else if s.complaints[about] != err.Error() {
		s.complaints[about] = err.Error()
		log.Printf("%s: %s", about, words.OneLine(err.Error()))
	}
}
