package resident

import (
	"cmp"
	"slices"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
)

// start opens the agent's pane, in a place that it first makes free.
func (k *keeper) start(conversation string) error {
	release, err := disk.Lock(k.Root.Path("run", "places.lock"))
	if err != nil {
		return err
	}
	defer release()
	if err := k.makeRoom(); err != nil {
		return err
	}
	if k.Resume = cmp.Or(conversation, k.Resume); k.Turn != nil {
		k.Resume = k.Turn.Session
	}
	if _, err := k.handoff(); err != nil {
		k.Succession = nil
		if err := k.report("its stored handoff is gone: " + err.Error()); err != nil {
			return err
		}
	}
	k.Opening = true
	if err := k.save(); err != nil {
		return err
	}
	return k.open()
}

// makeRoom puts residents to sleep, the longest idle first, until there is a place for one more.
func (k *keeper) makeRoom() error {
	settings, err := agent.LoadSettings(k.Root)
	if err != nil {
		return err
	}
	var residents []*keeper
	for _, a := range agent.All(k.Root) {
		if other, err := load(a); err == nil && a != k.Agent && other.holdsPlace() {
			residents = append(residents, other)
		}
	}
	excess := len(residents) + 1 - settings.MaxResidents
	if excess <= 0 {
		return nil
	}
	residents = slices.DeleteFunc(residents, (*keeper).hasWork)
	for _, other := range residents {
		other.ActiveAt = other.idleSince(other.live())
	}
	slices.SortFunc(residents, func(a, b *keeper) int { return a.ActiveAt.Compare(b.ActiveAt) })
	for _, other := range residents {
		// To wait for its lock while holding two could deadlock.
		if with(other.Agent, lockBriefly, func(o *keeper) error { return o.sleep("to make room for " + k.Name) }) == nil {
			if excess--; excess == 0 {
				return nil
			}
		}
	}
	return ErrFull
}
