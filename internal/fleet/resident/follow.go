package resident

import (
	"errors"
	"io/fs"
	"time"

	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

const (
	// An idle client's transcript is complete after this long, even on a loaded machine.
	settleTime = 3 * time.Second
	// How long an idle client may take to show that it has what was typed.
	receiptTimeout = 10 * time.Second
	mostResumes    = 2

	cutOff = "the session ended before it had answered; some of the work may have been done, and none of it is run again"
	goOn   = "Your session was cut off in the middle of the last request. Check what has already been done, " +
		"do not do that again, finish the rest, and give your reply."
)

func (k *keeper) exchange() (transcript.Exchange, error) {
	exchange, err := transcript.ReadExchange(k.Turn.Transcript, k.Turn.From, k.Turn.mark())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return exchange, err
	}
	if exchange.Received {
		return exchange, inbox.Receive(k.Agent, k.Turn.ID)
	}
	return exchange, nil
}

// follow watches the turn of a running client.
func (k *keeper) follow(live *session.Session) (Need, error) {
	t := k.Turn
	switch {
	case t.Due && live.ID != t.Session:
		return Stepped, k.conclude(channel.Interrupted, cutOff)
	case t.Due:
		return Stepped, k.tell(live, *t, goOn+k.commandsSent())
	case live.ID == t.Session:
		t.Transcript = live.Transcript // a long folder name is only known once the file exists
	}
	exchange, err := k.exchange()
	quiet := min(time.Since(t.At), time.Since(time.UnixMilli(live.Entry.StatusSince)))
	if live.Activity != session.Idle && live.Activity != session.Background {
		quiet = 0
	}
	switch {
	case err != nil:
		return Watching, err
	case exchange.Ended, exchange.Received && quiet > settleTime:
		return Stepped, k.answered(exchange)
	case exchange.Received, quiet < time.Second:
		return Watching, nil
	case quiet < receiptTimeout:
		talk.Resubmit(k.server(), k.Pane.pane(), t.Line)
		return Watching, nil
	case k.attached():
		return Watching, k.retract()
	}
	// Only a client that has ended can be trusted never to take it.
	if err := k.dismissToResume(live); err != nil {
		return Watching, err
	}
	return Stepped, k.setBack("it did not take its message, and is restarted")
}

// commandsSent makes up for a transcript that a crash cut short of the last tool call.
func (k *keeper) commandsSent() (list string) {
	_, _ = channel.Read(k.Agent, k.Turn.Began, func(event channel.Event) { // without it there is still the conversation
		if event.Event == channel.Command {
			list += "\n$ " + words.Clip(event.Text, 2000)
		}
	})
	if list == "" {
		return ""
	}
	return "\nThese commands have been sent to the host since it began, by you or a routine:" + list
}

// retract takes back a line that the person at the pane has deleted, so that it is typed again.
func (k *keeper) retract() error {
	screen := talk.Look(k.server(), k.Pane.ID)
	if !screen.AtPrompt || screen.Draft != "" || inbox.InFlight(k.Agent, k.Turn.ID) && k.Turn.Resumes == 0 {
		return k.hold("it has not taken its message: clear its prompt box, or detach")
	}
	if k.Turn.Due = k.Turn.Resumes > 0; !k.Turn.Due {
		k.Turn = nil
	}
	return k.save()
}

// afterCrash settles the turn of a client that has gone.
func (k *keeper) afterCrash() error {
	t := k.Turn
	exchange, err := k.exchange()
	resumable := exchange.Received || t.Resumes > 0
	switch {
	case err != nil:
		return k.conclude(channel.Interrupted, cutOff+" ("+err.Error()+")")
	case exchange.Ended:
		return k.answered(exchange)
	case resumable && t.Resumes < mostResumes:
		t.Due, t.Resumes, k.Conversation = true, t.Resumes+1, t.Session
	case resumable, inbox.InFlight(k.Agent, t.ID):
		return k.conclude(channel.Interrupted, cutOff)
	default:
		k.Turn = nil // it never arrived, so it is still queued
	}
	return k.save()
}

func (k *keeper) failedToResume() error {
	if k.Turn == nil || !k.Turn.Due {
		return nil
	}
	return k.conclude(channel.Interrupted, cutOff)
}

func (k *keeper) answered(exchange transcript.Exchange) error {
	k.Failures, k.RetryAt, k.Held, k.Conversation = 0, time.Time{}, "", k.Turn.Session
	switch {
	case exchange.Stopped:
		return k.conclude(channel.Interrupted, "it was stopped by someone at its pane")
	case exchange.Failed:
		return k.conclude(channel.Failure, exchange.Reply)
	case !exchange.Ended && exchange.Reply == "":
		return k.conclude(channel.Interrupted, "its turn was broken off with no reply")
	}
	return k.conclude(channel.Reply, words.Clip(exchange.Reply, inbox.Limit))
}

// conclude ends the turn. Each of its three writes can be repeated.
func (k *keeper) conclude(kind, text string) error {
	t := k.Turn
	if t.Kind == handoffTurn && kind != channel.Reply {
		text += "\nThe handoff's next action may not have been done. It is kept in " + keptHandoff + "."
	}
	if t.Kind != askTurn || kind != channel.Reply {
		if err := channel.Conclude(k.server(), k.Agent, t.Offset, channel.Event{Event: kind, ID: t.ID, Text: text}); err != nil {
			return err
		}
	}
	if err := errors.Join(inbox.Receive(k.Agent, t.ID), inbox.Finish(k.Agent, t.ID)); err != nil {
		return err
	}
	if t.Kind == handoffTurn {
		k.Succession = nil
	}
	if t.Kind == askTurn {
		reading, _ := transcript.Read(t.Transcript)
		k.Asked = max(reading.Tokens, 1)
	}
	if t.Kind == askTurn && kind == channel.Reply {
		if err := k.requestRelief(); err != nil { // the agent may have written its handoff and forgotten the tool
			return err
		}
	}
	k.Turn, k.ActiveAt = nil, time.Now()
	return k.save()
}
