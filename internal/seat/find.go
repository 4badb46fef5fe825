package seat

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
)

// Of returns a session's seat without writing anything. A session that is new
// to bed-down gets a seat of its own, whatever its name.
func Of(live *session.Session) (Seat, error) {
	id := linked(bySession, live.ID)
	if id == "" {
		// After /clear only the process is known; after a relief, only its mark.
		if id = linked(byClient, clientKey(live.Client.Identity)); id == "" {
			id = markedSeat(live.SeatMark, live.Client.PID)
		}
		if id != "" && cameFromElsewhere(live) {
			id = ""
		}
	}
	if id != "" {
		if seat, err := Load(id); !errors.Is(err, fs.ErrNotExist) {
			return seat, err
		}
	}
	return Seat{ID: live.ID, Name: live.Name, Dir: live.Dir, Created: time.Now()}, nil
}

// cameFromElsewhere reports whether /resume brought the conversation into its
// client, which neither /clear nor a relief nor a move to the background does.
func cameFromElsewhere(live *session.Session) bool {
	const clockSlack = 2 * time.Second // a client may stamp its first record just before it registers
	opening, _ := transcript.ReadOpening(live.Transcript)
	if live.Entry.JobID != "" || opening.Prompt == "" {
		return false
	}
	return opening.At.Before(live.Started().Add(-clockSlack)) || !opening.Cleared && !strings.HasPrefix(opening.Prompt, transcript.OwnMark)
}

// Follow keeps a stored seat up with its session, so that it is still found
// after /clear, an exit and a resume. It stores no new seat.
func Follow(live *session.Session) error {
	seat, err := Of(live)
	if err != nil || !seat.Stored() {
		return err
	}
	return seat.Take(live)
}

// SetAside moves a session that was relieved but left running into a seat of
// its own, where it is never relieved unasked.
func SetAside(live *session.Session, relief int) error {
	now := time.Now()
	own := Seat{ID: live.ID + "-kept-" + strconv.Itoa(relief), Created: now, SparedUntil: now.AddDate(100, 0, 0)}
	return own.Take(live)
}

// MarkPrefix starts the value of session.SeatVariable. The number of the process that starts the client ends it.
func MarkPrefix(seatID string) string {
	return seatID + ":"
}

// markedSeat ignores a mark that was only inherited, as through a tmux server that the session started.
func markedSeat(mark string, client int) string {
	id, number, _ := strings.Cut(mark, ":")
	if launcher, err := strconv.Atoi(number); err != nil || !proc.Descends(client, launcher) {
		return ""
	}
	return id
}

func clientKey(client proc.Identity) string {
	return strconv.Itoa(client.PID) + "-" + client.Start
}
