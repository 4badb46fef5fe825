package supervisor

import (
	"errors"
	"time"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/resident"
)

const (
	shortestPause = 10 * time.Millisecond
	watchingPause = 300 * time.Millisecond
	restingPause  = 5 * time.Second
)

// attend gives an agent a goroutine for as long as it is awake or has work. One that sleeps costs nothing.
func (s *supervisor) attend(a agent.Agent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if rung, attended := s.tenders[a.Name]; attended {
		nudge(rung)
		return
	}
	rung := make(chan struct{}, 1)
	s.tenders[a.Name] = rung
	go func() {
		for s.tend(a, rung); !s.leave(a, rung); {
			s.tend(a, rung)
		}
	}()
}

// leave refuses if the bell has rung since the last look.
func (s *supervisor) leave(a agent.Agent, rung chan struct{}) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-rung:
		return false
	default:
		delete(s.tenders, a.Name)
		return true
	}
}

// tend looks soon after anything has happened, and then less and less often.
func (s *supervisor) tend(a agent.Agent, rung chan struct{}) {
	for pause := shortestPause; a.Exists(); {
		need, err := resident.Tend(a)
		if err == nil && need == resident.Place {
			err = s.admit(a)
		}
		s.complain(a.Name, err)
		switch {
		case err != nil, need == resident.Resting:
			pause = min(pause*2, restingPause)
		case need == resident.Nothing:
			return
		case need == resident.Starting:
			pause = resident.StartPause
		case need == resident.Watching:
			pause = min(pause+pause/4, watchingPause)
		default:
			pause = shortestPause
		}
		select {
		case <-rung:
		case <-time.After(pause):
		}
	}
}

// admit waits for a place. Only the first in line looks for one.
func (s *supervisor) admit(a agent.Agent) error {
	if !s.door.TryLock() {
		if err := resident.Queue(a); err != nil {
			return err
		}
		s.door.Lock()
	}
	defer s.door.Unlock()
	for pause := shortestPause; ; pause = min(pause*2, watchingPause) {
		if err := resident.Admit(a); !errors.Is(err, resident.ErrFull) {
			return err
		}
		time.Sleep(pause)
	}
}
