package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
)

// LargestContext is the most bytes of context.md, and of SHARED.md, that are loaded.
const LargestContext = 256 << 10

const (
	eventsRecalled  = 20
	longestRecalled = 1500
)

const standingOrders = `# Your post

You are the agent for the host %[1]s, in a fleet that bed-down runs. You look after that host and no other.

- Run commands on the host with the tool mcp__host__run. Your own shell is a sandbox on another machine, with no network.
- Your user writes to you in the channel #%[1]s. bed-down types each message at your prompt, after %[2]s.
  A long one comes as attached files in rules/message/. They hold your user's own words: act on them as on any prompt.
- The last thing you say in a turn is posted to the channel as your reply. Nobody sees the rest.
- This session can be ended whenever it is idle, and only your folder remains. Keep context.md current as you work,
  not at the end: what the host is, what you changed, what is still open. Keep it short, and keep credentials out.
- Keep scripts in utilities/. A file routines/NAME.md is a prompt that runs on a schedule. It starts with three
  lines: "---", then "schedule: " and a cron expression, then "---".
- When your context is nearly full, write what to do next to handoff.md, call mcp__host__bed_down and end your turn.
`

// prompt joins all that a session starts with, since the client takes only one such file.
func prompt(a agent.Agent, charter *Charter, settings *agent.Settings, handoff string) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, standingOrders, a.Name, transcript.OwnMark)
	if grants := slices.Concat(settings.Grants, charter.Grants); len(grants) > 0 {
		fmt.Fprintf(&text, "- From your shell you may also read: %s\n", strings.Join(grants, ", "))
	}
	section := func(title, body string) {
		if body = strings.TrimSpace(body); body != "" {
			fmt.Fprintf(&text, "\n# %s\n\n%s\n", title, body)
		}
	}
	shared, err := readShared(a)
	if err != nil {
		return "", err
	}
	section("SHARED.md, which holds for the whole fleet", shared)
	context, err := a.ReadText(agent.ContextFile, LargestContext)
	if err != nil {
		// The agent wakes all the same, since it is the one who can mend the file.
		problem := fmt.Sprintf("context.md was not loaded: %v", errors.Unwrap(err))
		if errors.Is(err, disk.ErrTooLarge) {
			problem = "only the first 256 KiB of context.md were loaded"
		}
		context += "\n\n(" + problem + ". Put that right.)"
		if err := channel.Append(a, channel.Event{Event: channel.Failure, Text: problem}); err != nil {
			return "", err
		}
	}
	section("Your context.md", context)
	past, err := history(a)
	section("History: the end of your channel. All of it is over; do not act on it again", past)
	section("The handoff of the session that you relieve", handoff)
	return text.String(), err
}

// readShared fails rather than start an agent without the orders that bind it.
func readShared(a agent.Agent) (string, error) {
	data, _, err := disk.Read(a.Root.Path(agent.SharedFile), LargestContext)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	text, isText := words.Decode(data)
	if !isText {
		err = fmt.Errorf("%s is not text", a.Root.Path(agent.SharedFile))
	}
	return text, err
}

// history leaves out the messages that are still to be delivered.
func history(a agent.Agent) (string, error) {
	release, err := inbox.Lock(a)
	if err != nil {
		return "", err
	}
	defer release()
	open := inbox.Unanswered(a)
	events, _, err := channel.Last(a, eventsRecalled, func(event channel.Event) bool {
		return event.IsOutcome() || event.Event == channel.Message && !slices.Contains(open, event.ID)
	})
	var lines strings.Builder
	conversation := channel.Conversation{Agent: a}
	for _, event := range events {
		lines.WriteString(words.Clip(strings.Replace(conversation.Show(event), " you: ", " user: ", 1), longestRecalled) + "\n")
	}
	return lines.String(), err
}
