package transcript

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"bed-down/internal/disk"
)

// Exchange is what became of one message that was put into a session.
type Exchange struct {
	Received bool
	// Ended is set once the turn that took the message is over.
	Ended bool
	// Stopped is set if a person broke that turn off.
	Stopped bool
	// Reply is the last thing that the model said in the turn, or the error if Failed.
	Reply  string
	Failed bool
}

// ReadExchange follows the message that has a line starting with mark.
// from is the size that the transcript had before the message was sent.
func ReadExchange(path string, from int64, mark string) (Exchange, error) {
	file, info, err := disk.Open(path)
	if err != nil {
		return Exchange{}, err
	}
	defer file.Close()
	if from > info.Size() {
		from = 0
	}
	return readExchange(io.NewSectionReader(file, from, info.Size()-from), mark)
}

func readExchange(source io.Reader, mark string) (exchange Exchange, err error) {
	lines := bufio.NewReader(source)
	var replyID string
	for err == nil && !exchange.Ended {
		var data []byte
		data, err = lines.ReadBytes('\n')
		r, parsed := parseRecord(data)
		text := string(r.Message.Content)
		switch {
		case !parsed || r.IsSidechain:
		case !exchange.Received:
			exchange.Received = r.carries(mark)
		case r.Subtype == "turn_duration":
			exchange.Ended = true
		case r.Type == "user" && strings.HasPrefix(text, "[Request interrupted"):
			exchange.Ended, exchange.Stopped = true, true
		case r.Type == "assistant" && text != "":
			if r.Message.ID != "" && r.Message.ID == replyID {
				text = exchange.Reply + "\n" + text // one reply has a line for each of its blocks
			}
			exchange.Reply, exchange.Failed, replyID = text, r.isAPIError(), r.Message.ID
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return exchange, err
}

// carries reports whether the record gives the model the marked message, at the start of a turn or during one.
func (r *record) carries(mark string) bool {
	return r.Type == "user" && strings.Contains("\n"+string(r.Message.Content), "\n"+mark) ||
		r.Attachment.Type == "queued_command" && strings.Contains("\n"+string(r.Attachment.Prompt), "\n"+mark)
}

func (r *record) isAPIError() bool {
	var flags struct{ IsAPIErrorMessage bool }
	return json.Unmarshal(r.line, &flags) == nil && flags.IsAPIErrorMessage
}
