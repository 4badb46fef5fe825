// Package inbox queues an agent's messages. A message's folder is its state:
// queued/ until the agent has it, flight/ until its outcome is in the channel.
package inbox

import (
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/words"
)

// Limit is the most bytes that a message may have.
const Limit = 256 << 10

// The folders.
const (
	Queued = "queued"
	Flight = "flight"
)

const (
	messageVersion = 1
	suffix         = ".json"
)

// Message is one stored message.
type Message struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Text    string    `json:"text"`
	// Offset is where the channel ended when the message came, so all about it lies beyond.
	Offset int64 `json:"offset"`
}

// Event returns the message's line in the channel.
func (m *Message) Event() channel.Event {
	return channel.Event{Event: channel.Message, ID: m.ID, Time: m.Time, Text: m.Text}
}

// NewID returns an id that sorts after those of earlier moments.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMicro(), 36)
}

func path(a agent.Agent, folder, id string) string {
	return a.Path(agent.InboxDir, folder, id+suffix)
}

// Lock keeps senders out.
func Lock(a agent.Agent) (release func(), err error) {
	return disk.Lock(a.Run("inbox.lock"))
}

// Put returns once the message is on disk and in the channel. If it fails, neither has changed.
func Put(a agent.Agent, data []byte) (Message, error) {
	text, isText := words.Decode(data)
	switch {
	case len(data) > Limit:
		return Message{}, fault.Refused("the message is larger than the limit of 256 KiB").
			Advise("put it in a file in %s, and send that file's name", a.Path())
	case !isText:
		return Message{}, fault.Usage("the message is not text")
	case strings.TrimSpace(text) == "":
		return Message{}, fault.Usage("the message is empty")
	}
	release, err := Lock(a)
	if err != nil {
		return Message{}, err
	}
	defer release()
	if !a.Exists() {
		return Message{}, fault.Failed("%s has been removed", a.Name)
	}
	message := Message{Version: messageVersion, ID: NewID(), Time: time.Now(), Text: text, Offset: channel.End(a)}
	if waiting := IDs(a, Queued); len(waiting) > 0 && waiting[len(waiting)-1] >= message.ID {
		last, _ := strconv.ParseInt(waiting[len(waiting)-1], 36, 64) // the clock was set back
		message.ID = strconv.FormatInt(last+1, 36)
	}
	if err = disk.WriteJSON(path(a, Queued, message.ID), message); err == nil {
		err = channel.Append(a, message.Event())
	}
	if err != nil {
		_ = os.Remove(path(a, Queued, message.ID))
		return Message{}, fault.Failed("the message was not sent: %w", err)
	}
	return message, nil
}

// IDs lists the messages in a folder, oldest first.
func IDs(a agent.Agent, folder string) []string {
	entries, _ := os.ReadDir(a.Path(agent.InboxDir, folder))
	var ids []string
	for _, entry := range entries {
		if id, isMessage := strings.CutSuffix(entry.Name(), suffix); isMessage && isID(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Unanswered lists the messages with no outcome yet. The queue is read first, so one that moves on is not missed.
func Unanswered(a agent.Agent) []string {
	return append(IDs(a, Queued), IDs(a, Flight)...)
}

func isID(id string) bool {
	number, err := strconv.ParseInt(id, 36, 64)
	return err == nil && number > 0 && strconv.FormatInt(number, 36) == id
}

// Load reads a message, once its sender has finished with it.
func Load(a agent.Agent, folder, id string) (message Message, err error) {
	release, err := Lock(a)
	if err != nil {
		return message, err
	}
	defer release()
	err = disk.ReadJSON(path(a, folder, id), messageVersion, &message)
	message.ID = id
	return message, err
}

// Receive puts a queued message in flight. It does nothing for any other id.
func Receive(a agent.Agent, id string) error {
	if _, err := os.Stat(path(a, Queued, id)); !isID(id) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return move(a, id, Flight)
}

// SetAside keeps a queued file that cannot be read from holding up the rest.
func SetAside(a agent.Agent, id string) error {
	return move(a, id, "unreadable")
}

func move(a agent.Agent, id, folder string) error {
	if err := disk.MakeDir(a.Path(agent.InboxDir, folder)); err != nil {
		return err
	}
	if err := os.Rename(path(a, Queued, id), path(a, folder, id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(disk.SyncDir(a.Path(agent.InboxDir, folder)), disk.SyncDir(a.Path(agent.InboxDir, Queued)))
}

// InFlight reports whether the agent has been given the message.
func InFlight(a agent.Agent, id string) bool {
	_, err := os.Stat(path(a, Flight, id))
	return err == nil
}

// Finish forgets a message in flight whose outcome is in the channel.
func Finish(a agent.Agent, id string) error {
	if err := os.Remove(path(a, Flight, id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
