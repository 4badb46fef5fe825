package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

	"bed-down/internal/fault"
	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/words"
)

type sendCommand struct {
	named
	Text []string `arg:"" optional:"" help:"The message. With none, or with -, it is read from standard input."`
	Wait bool     `help:"Wait for the reply, and print it in place of the message's id."`
}

// checkSendWords keeps a word of an unquoted text from acting as a flag: "df -h" would print the help and exit 0.
func checkSendWords(arguments []string) error {
	positionals := 0
	for i, word := range arguments {
		switch {
		case word == "--" && positionals < 2:
			return nil
		case word == "-" || !strings.HasPrefix(word, "-"):
			positionals++
		case positionals >= 2 && (word != "--wait" || i < len(arguments)-1):
			return fault.Usage("nothing was sent: %q could be a flag or part of the text", word).Advise("put the text in quotes")
		}
	}
	return nil
}

func (c *sendCommand) Run(f fleet.Fleet) error {
	text := strings.Join(c.Text, " ")
	if len(c.Text) == 0 && isatty.IsTerminal(os.Stdin.Fd()) {
		return fault.Usage("no message was given").Advise("put it after the name, or pipe it in")
	}
	if len(c.Text) == 0 || text == "-" {
		data, err := io.ReadAll(io.LimitReader(os.Stdin, inbox.Limit+1))
		if err != nil {
			return fmt.Errorf("reading the message: %w", err)
		}
		text = string(data)
	}
	sent, err := f.Send(c.Name, text)
	if err != nil {
		return err
	}
	if !c.Wait {
		fmt.Println(sent.ID)
		return nil
	}
	reply, err := sent.Wait(func(reason string) { warn("still queued: " + reason) })
	if err == nil {
		fmt.Println(words.Inert(reply))
	}
	return err
}

type logCommand struct {
	named
	Follow bool `short:"f" help:"Keep printing events as they come."`
}

func (c *logCommand) Run(f fleet.Fleet) error {
	a, err := agent.Find(f.Root, c.Name)
	if err != nil {
		return err
	}
	out, conversation := bufio.NewWriter(os.Stdout), channel.Conversation{Agent: a}
	for offset := int64(0); a.Exists(); time.Sleep(200 * time.Millisecond) {
		if offset, err = channel.Read(a, offset, func(event channel.Event) { fmt.Fprintln(out, conversation.Show(event)) }); err != nil {
			return err
		}
		if err := out.Flush(); err != nil || !c.Follow {
			return err
		}
	}
	return nil
}
