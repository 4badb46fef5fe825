package resident

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/proc"
	"bed-down/internal/relief"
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
	// Began is where the channel ended when the agent was first told.
	Began int64 `json:"began"`

	Session    string        `json:"session"`
	Client     proc.Identity `json:"client"`
	Transcript string        `json:"transcript"`
	From       int64         `json:"from"` // the transcript's size before
	At         time.Time     `json:"at"`
	Line       string        `json:"line"` // as it was typed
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
		return fmt.Sprintf("%s Message %s from your user:", transcript.OwnMark, t.ID)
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
	return k.tell(live, turn{Kind: messageTurn, ID: id, Offset: message.Offset}, message.Text)
}

// notice is tell for bed-down's own words.
func (k *keeper) notice(live *session.Session, kind, text string) error {
	return k.tell(live, turn{Kind: kind, ID: inbox.NewID(), Offset: channel.End(k.Agent)}, text)
}

// tell types at the prompt, since a restricted client has no socket for messages.
func (k *keeper) tell(live *session.Session, next turn, text string) (err error) {
	if relief.JustHadKey(k.server(), k.Pane.ID) {
		return k.wait("someone is typing in its pane")
	}
	if !talk.Listening(k.server(), k.Pane.pane()) {
		return k.wait(notAtPrompt)
	}
	folder := agent.RulesDir + "/resume" // the message's own files must stay
	if next.Resumes == 0 {
		folder, next.Began = agent.RulesDir+"/message", channel.End(k.Agent)
	}
	if next.Line, err = k.line(next.mark(), text, folder); err != nil {
		return err
	}
	next.Session, next.Client, next.Transcript = live.ID, live.Client.Identity, live.Transcript
	next.From, next.At, next.Due = disk.StampOf(live.Transcript).Size, time.Now(), false
	before := k.Turn
	k.Turn, k.Held = &next, ""
	if err := k.save(); err != nil {
		return err
	}
	if err = talk.Type(k.server(), k.Pane.pane(), next.Line); errors.Is(err, talk.ErrNotListening) {
		k.Turn = before
		return k.wait(notAtPrompt)
	}
	return err // the line may have got through, so the turn stands until it is seen not to have
}

const notAtPrompt = "its pane is not at the prompt: it may be in copy mode or a menu"

// errNotNow reports that the agent was told nothing, for a reason that will pass.
var errNotNow = errors.New("not now")

func (k *keeper) wait(reason string) error {
	return cmp.Or(k.hold(reason), errNotNow)
}

// line returns what to type. Only a short, plain text goes into the prompt box itself; any other is attached from files.
func (k *keeper) line(mark, text, folder string) (string, error) {
	if trimmed := strings.TrimSuffix(text, "\n"); claude.CanType(trimmed) {
		return mark + " " + trimmed, nil
	}
	if err := os.RemoveAll(k.Path(folder)); err != nil {
		return "", err
	}
	line := mark + " it is attached, word for word, as"
	for i, piece := range claude.SplitForAttaching(text) {
		name := fmt.Sprintf("%s/%d.md", folder, i+1)
		if err := disk.WriteCache(k.Path(name), []byte(piece)); err != nil {
			return "", err
		}
		line += " " + claude.Mention(name)
	}
	return line + " (read on if any is cut short)", nil
}
