package session

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
)

// trail leads from a pane to a reading. Kept between looks, it lets an
// unchanged pane be confirmed without opening the registry or the transcript.
type trail struct {
	PanePID    int
	Client     client
	EntryStamp disk.Stamp
	HintStamp  disk.Stamp
	Entry      claude.Entry
	Hinted     bool `json:",omitempty"` // there is no registry entry, only a hook's word
	Transcript string
	Written    string `json:",omitempty"` // the session whose transcript has been seen to exist
	Cursor     transcript.Cursor
	Activity   Activity
}

// follow returns the trail for the pane as it is now.
func (t trail) follow(tree *proc.Tree, panePID int) (trail, error) {
	process, err := proc.Get(t.Client.Identity.PID)
	if err == nil && t.PanePID == panePID && process.Identity == t.Client.Identity && process.InForeground() {
		t.Client.process = process
		return t.refresh()
	}
	found, err := clientIn(tree, panePID)
	if err != nil {
		return trail{}, err
	}
	if found.Identity != t.Client.Identity {
		t = trail{}
	}
	t.PanePID, t.Client = panePID, found
	return t.refresh()
}

func (t trail) refresh() (trail, error) {
	pid := t.Client.Identity.PID
	entryStamp, hintStamp := disk.StampOf(t.Client.Config.EntryPath(pid)), disk.StampOf(hintPath(pid))
	// A moved conversation changes its worker's entry, not the pane's.
	changed := t.Transcript == "" || entryStamp != t.EntryStamp || hintStamp != t.HintStamp || t.Entry.JobID != ""
	if changed {
		if err := t.identify(); err != nil {
			return trail{}, fmt.Errorf("%w: %w", ErrUnknown, err)
		}
		t.EntryStamp, t.HintStamp = entryStamp.ToKeep(), hintStamp.ToKeep()
	}
	before := t.Cursor
	if err := t.read(); err != nil {
		return trail{}, fmt.Errorf("%w: %w", ErrUnknown, err)
	}
	if changed || t.Cursor != before {
		t.Activity = t.activity()
	}
	return t, nil
}

// identify works out which session the client holds and where its transcript is.
func (t *trail) identify() error {
	config := t.Client.Config
	entry, err := config.Entry(t.Client.Identity.PID)
	if err == nil && !entry.Describes(t.Client.Identity) {
		err = fs.ErrNotExist
	}
	if err == nil && entry.JobID != "" {
		entry = parkedBy(config, entry)
	}
	hooked, hasHint := readHint(t.Client.Identity)
	t.Hinted = err != nil
	switch {
	case err != nil && !hasHint:
		return err
	case err != nil:
		entry = hooked.entry()
		entry.Name, _ = transcript.Name(hooked.Transcript)
	case entry.ParkedJobID != "":
		if entry, err = followToBackground(config, entry); err != nil {
			return err
		}
	case slices.Contains(hooked.Former, entry.SessionID):
		entry.SessionID = hooked.SessionID
	}
	path := config.Transcript(entry.Dir, entry.SessionID)
	if hooked.SessionID == entry.SessionID && disk.StampOf(path) == (disk.Stamp{}) {
		path = hooked.Transcript
	}
	if path != t.Transcript {
		t.Cursor = transcript.Cursor{}
	}
	t.Entry, t.Transcript = entry, path
	return nil
}

func (t *trail) read() error {
	cursor, err := t.Cursor.Advance(t.Transcript)
	mayHaveMoved := t.Cursor.Stamp != (disk.Stamp{}) || t.Entry.Status != claude.StatusIdle
	if errors.Is(err, fs.ErrNotExist) && mayHaveMoved {
		if err := t.identify(); err != nil {
			return err
		}
		cursor, err = transcript.Cursor{}.Advance(t.Transcript)
	}
	if err == nil {
		t.Written = t.Entry.SessionID
	} else if errors.Is(err, fs.ErrNotExist) && t.Written != t.Entry.SessionID {
		cursor, err = transcript.Cursor{Reading: transcript.Reading{State: transcript.Fresh}}, nil
	}
	t.Cursor = cursor
	return err
}

// activity takes any status that it does not know for busy, which no guard lets through.
func (t *trail) activity() Activity {
	switch t.Entry.Status {
	case claude.StatusIdle:
		return Idle
	case claude.StatusWaiting:
		return Waiting
	case claude.StatusShell:
		return Background
	}
	turn, err := transcript.LastTurn(t.Transcript)
	switch {
	case t.Hinted && errors.Is(err, fs.ErrNotExist):
		return Idle
	case err != nil, !turn.Ended:
		return Busy
	case turn.Subagents > 0:
		return Background
	case t.Hinted:
		return Idle
	default:
		return Busy
	}
}

func (t *trail) session(pane string) Session {
	return Session{
		Name: t.Entry.Name, ID: t.Entry.SessionID, Pane: pane, Transcript: t.Transcript,
		Activity: t.Activity, Reading: t.Cursor.Reading, Dir: t.Entry.Dir, Config: t.Client.Config,
		Client: t.Client.process, Entry: t.Entry, OwnBudget: t.Client.OwnBudget, SeatMark: t.Client.SeatMark,
	}
}
