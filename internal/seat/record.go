package seat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const recordVersion = 1

// Files beside a record.
const (
	HandoffFile = "handoff.md" // byte for byte as it was saved
	ScreenFile  = "screen.txt"
	DraftFile   = "draft.txt"
	TypedFile   = "typed.md"
	AttachedDir = "attached" // the handoff and what was typed, in pieces that the client will attach
	recordFile  = "record.json"
)

// Stage is how far a relief got.
type Stage string

// The stages. A record is written at Stored, before anything is ended.
const (
	Stored   Stage = "stored"
	Starting Stage = "starting" // the pane has been told how to start the successor
	Done     Stage = "done"     // the successor has the handoff
	Resuming Stage = "resuming" // the successor failed, and the old session is on its way back
	Failed   Stage = "failed"   // no successor: the old session kept the seat or got it back
	Stranded Stage = "stranded" // no successor, and the old session could not be resumed
)

// Record is one relief or one undo.
type Record struct {
	Version int       `json:"version"`
	Number  int       `json:"number"`
	Stage   Stage     `json:"stage"`
	At      time.Time `json:"at"`
	Reason  string    `json:"reason"`
	Task    string    `json:"task,omitempty"`
	Summary string    `json:"summary,omitempty"`
	// Handoff is where the stored copy came from.
	Handoff string `json:"handoff,omitempty"`
	// Undoes is the number of the record whose session this one brings back.
	Undoes      int         `json:"undoes,omitempty"`
	Predecessor Predecessor `json:"predecessor"`
	// Kept is set if the predecessor was left running on purpose.
	Kept      bool   `json:"kept,omitempty"`
	Successor string `json:"successor,omitempty"`
	Failure   string `json:"failure,omitempty"`

	// Dir is the folder that holds the record and its files.
	Dir string `json:"-"`
}

// Predecessor is the session that a record ended, with all that is needed to resume it.
type Predecessor struct {
	ID         string           `json:"id"`
	Name       string           `json:"name"`
	Transcript string           `json:"transcript"`
	Began      time.Time        `json:"began,omitzero"`
	State      transcript.State `json:"state"`
	Tokens     int64            `json:"tokens"`
	Client     proc.Identity    `json:"client"`
	Config     claude.Config    `json:"config"`
	Launch     claude.Launch    `json:"launch"`
	// Withheld names flags that were left out of Launch because they may hold credentials.
	Withheld []string `json:"withheld,omitempty"`
	// Superseded names those of them that the next session got other values for.
	Superseded []string `json:"superseded,omitempty"`
}

// Size says how full the session was, such as "171k tokens".
func (p *Predecessor) Size() string {
	if p.State != transcript.Measured {
		return string(p.State)
	}
	return words.Rounded(p.Tokens) + " tokens"
}

// Path returns the path of a file beside the record.
func (r *Record) Path(name string) string {
	return filepath.Join(r.Dir, name)
}

// LoadRecord reads the record in a folder.
func LoadRecord(dir string) (Record, error) {
	record := Record{Dir: dir}
	err := disk.ReadJSON(record.Path(recordFile), recordVersion, &record)
	return record, err
}

// Update changes the record on disk, starting from what is there now.
func (r *Record) Update(change func(*Record)) error {
	release, err := disk.Lock(r.Path("lock"))
	if err != nil {
		return err
	}
	defer release()
	if *r, err = LoadRecord(r.Dir); err != nil {
		return err
	}
	change(r)
	return disk.WriteJSON(r.Path(recordFile), r)
}

// Append stores a record and its files as the seat's newest. The record goes
// last, so a folder without one is a relief that never began.
func (s *Seat) Append(record Record, files map[string][]byte) (Record, error) {
	if err := disk.MakeDir(s.Path("reliefs")); err != nil {
		return record, err
	}
	record.Version, record.Stage, record.At = recordVersion, Stored, time.Now()
	record.Number = slices.Max(append(s.recordNumbers(), 0)) + 1
	record.Dir = s.recordDir(record.Number)
	if err := errors.Join(os.Mkdir(record.Dir, 0o700), disk.SyncDir(s.Path("reliefs"))); err != nil {
		return record, err
	}
	for name, data := range files {
		if err := disk.Write(record.Path(name), data); err != nil {
			return record, err
		}
	}
	return record, disk.WriteJSON(record.Path(recordFile), record)
}

// Records returns the seat's records, oldest first.
func (s *Seat) Records() (Chain, error) {
	var chain Chain
	for _, number := range s.recordNumbers() {
		record, err := LoadRecord(s.recordDir(number))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		chain = append(chain, record)
	}
	return chain, nil
}

func (s *Seat) recordDir(number int) string {
	return s.Path("reliefs", fmt.Sprintf("%04d", number))
}

func (s *Seat) recordNumbers() []int {
	entries, _ := os.ReadDir(s.Path("reliefs"))
	var numbers []int
	for _, entry := range entries {
		if number, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}
