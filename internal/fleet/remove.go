package fleet

import (
	"errors"
	"os"
	"slices"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/fleet/routine"
)

// Remove moves an agent's folder into the archive, and returns its new path.
func (f Fleet) Remove(name string) (archived string, err error) {
	a, err := agent.Find(f.Root, name)
	if err != nil {
		return "", err
	}
	if routine.Running(a) {
		return "", fault.Refused("not removing %s: one of its routines is running", a.Name).Advise("watch for its result: bed-down fleet log %s -f", a.Name)
	}
	archived = f.Root.Path("archive", a.Name+"-"+time.Now().UTC().Format("20060102-150405.000"))
	return archived, resident.Retire(a, func() error {
		release, err := inbox.Lock(a)
		if err != nil {
			return err
		}
		defer release()
		if err := errors.Join(disk.MakeDir(f.Root.Path("archive")), abandonMessages(a)); err != nil {
			return err
		}
		if err := os.Rename(a.Path(), archived); err != nil {
			return err
		}
		routine.Forget(a)
		_ = os.Remove(a.Run(memberFile))
		return errors.Join(disk.SyncDir(f.Root.Path("archive")), disk.SyncDir(f.Root.Path("agents")))
	})
}

// abandonMessages gives each its outcome, so that none runs if the folder is adopted again. The channel keeps their text.
func abandonMessages(a agent.Agent) error {
	for _, id := range slices.Concat(inbox.IDs(a, inbox.Flight), inbox.IDs(a, inbox.Queued)) {
		if _, err := channel.AppendOnce(a, 0, channel.Event{Event: channel.Failure, ID: id, Text: "the agent was removed before it answered"}); err != nil {
			return err
		}
		if err := errors.Join(inbox.Receive(a, id), inbox.Finish(a, id)); err != nil {
			return err
		}
	}
	return nil
}
