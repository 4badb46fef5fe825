package resident

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
)

// What a turn is for.
const (
	messageTurn = "message"
	askTurn     = "ask"     // to write a handoff
	handoffTurn = "handoff" // a successor's first
)

// turn is the one thing that the agent has been told and has not finished.
// It is stored before the client is told, so that nothing is ever told twice to a client that lives.
type turn struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
	// Offset is a point in the channel before the turn's outcome.
	Offset int64 `json:"offset"`

	Session    string        `json:"session"`
	Client     proc.Identity `json:"client"`
	Transcript string        `json:"transcript"`
	From       int64         `json:"from"` // the transcript's size before
	At         time.Time     `json:"at"`
	Posted     bool          `json:"posted,omitempty"`
	// Due is set from a crash until the resumed session is told to go on.
	Due     bool `json:"due,omitempty"`
	Resumes int  `json:"resumes,omitempty"`
}

// mark opens the prompt. It also keeps a leading "!" or "/" from being a command.
func (t *turn) mark() string {
	if t.Resumes > 0 {
		return fmt.Sprintf("%s Resuming %s (%d).", transcript.OwnMark, t.ID, t.Resumes)
	}
	if t.Kind == messageTurn {
		return fmt.Sprintf("%s Message %s", transcript.OwnMark, t.ID)
	}
	return fmt.Sprintf("%s Notice %s.", transcript.OwnMark, t.ID)
}

func (t *turn) isIn(prompt string) bool {
	return strings.Contains(prompt, t.mark())
}

func (k *keeper) deliver(live *session.Session, id string) error {
	message, err := inbox.Load(k.Agent, inbox.Queued, id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // its sender failed and took it back
	} else if err != nil {
		outcome := channel.Event{Event: channel.Failure, ID: id, Text: "the message was moved to inbox/unreadable: " + err.Error()}
		return errors.Join(channel.Conclude(k.server(), k.Agent, 0, outcome), inbox.SetAside(k.Agent, id))
	}
	// Its sender may have been killed between the inbox and the channel.
	if _, err := channel.AppendOnce(k.Agent, message.Offset, message.Event()); err != nil {
		return err
	}
	return k.tell(live, turn{Kind: messageTurn, ID: id, Offset: message.Offset}, "from your user:\n"+message.Text)
}

// notice is tell for bed-down's own words.
func (k *keeper) notice(live *session.Session, kind, text string) error {
	return k.tell(live, turn{Kind: kind, ID: inbox.NewID(), Offset: channel.End(k.Agent)}, text)
}

func (k *keeper) tell(live *session.Session, next turn, text string) error {
	next.Session, next.Client, next.Transcript = live.ID, live.Client.Identity, live.Transcript
	next.From, next.At, next.Due, next.Posted = disk.StampOf(live.Transcript).Size, time.Now(), false, false
	k.Turn, k.Held = &next, ""
	if err := k.save(); err != nil {
		return err
	}
	if err := k.post(live, next.mark(), text); err != nil {
		// Some of it may have got through, so the turn stands until it is seen not to have.
		return k.hold("it cannot be given its message: " + err.Error())
	}
	next.Posted = true
	return k.save()
}

// post uses the client's socket. Clients on some providers have none, and get a typed line that points to a file.
func (k *keeper) post(live *session.Session, mark, text string) (err error) {
	if socket := live.Entry.Socket; socket != "" && poll.Until(time.Second, func() bool { return disk.StampOf(socket) != disk.Stamp{} }) {
		return claude.Post(socket, mark+" "+text)
	}
	const file = agent.RulesDir + "/message.md"
	if err := disk.WriteCache(k.Path(file), []byte(text)); err != nil {
		return err
	}
	line := mark + " is in " + claude.Mention(file) + " (read all of that file if it is not attached)"
	poll.Until(3*time.Second, func() bool {
		err = talk.Type(k.server(), k.Pane.pane(), line)
		return !errors.Is(err, talk.ErrNotListening)
	})
	return err
}
