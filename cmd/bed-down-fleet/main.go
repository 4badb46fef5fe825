// Command bed-down-fleet keeps one agent for each SSH host. People reach it as "bed-down fleet".
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"bed-down/internal/complete"
	"bed-down/internal/fault"
	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/home"
	"bed-down/internal/fleet/host"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/words"
)

type grammar struct {
	Add    addCommand    `cmd:"" help:"Give each host an agent, or adopt its folder."`
	Remove removeCommand `cmd:"" help:"Move an agent into the archive."`
	List   listCommand   `cmd:"" help:"Show each agent's state and queue."`
	Stats  statsCommand  `cmd:"" help:"Show the fleet in figures."`
	Send   sendCommand   `cmd:"" help:"Queue a message, and wake the agent for it."`
	Log    logCommand    `cmd:"" help:"Read an agent's channel."`
	Wake   wakeCommand   `cmd:"" help:"Start an agent's session."`
	Sleep  sleepCommand  `cmd:"" help:"End an idle agent's session. Its folder stays."`
	Attach attachCommand `cmd:"" help:"Wake an agent and go to its session."`
	Grant  grantCommand  `cmd:"" help:"Let an agent, or all of them, read a path."`
	Sync   syncCommand   `cmd:"" help:"Bring every agent's rules up to date."`
	Serve  serveCommand  `cmd:"" help:"Run the supervisor. Other commands start it when they need it."`
}

// named is the argument of every command about one agent.
type named struct {
	Name string `arg:"" help:"The agent's host, channel, tmux session or folder."`
}

func main() {
	os.Exit(fault.Print(os.Stderr, run(os.Args[1:])))
}

func run(arguments []string) error {
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	if work, isPlumbing := plumbing()[arguments[0]]; isPlumbing && len(arguments) == 2 {
		a, err := agent.At(arguments[1])
		if err != nil {
			return err
		}
		return work(a)
	}
	if arguments[0] == "send" {
		if err := checkSendWords(arguments[1:]); err != nil {
			return err
		}
	}
	parser, err := kong.New(&grammar{}, kong.Name("bed-down fleet"), kong.Bind(fleet.Open()),
		kong.Description("One agent for each SSH host, asleep until a message wakes it."), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if err != nil {
		return err
	}
	if complete.Answer(os.Stdout, parser.Model.Node, arguments, agentNames) {
		return nil
	}
	command, err := parser.Parse(arguments)
	if err != nil {
		return fault.Usage("%w", err).Advise("put -- before a text that starts with a dash; see: bed-down fleet --help")
	}
	return command.Run()
}

func agentNames(_, argument string) (names []string) {
	if argument == "name" {
		for _, a := range agent.All(home.Find()) {
			names = append(names, a.Name)
		}
	}
	return names
}

// plumbing is run by panes and by rules that an earlier release wrote, so these names must stay. Each takes an agent's folder.
func plumbing() map[string]func(agent.Agent) error {
	return map[string]func(agent.Agent) error{
		"client": resident.BecomeClient,
		"mcp": func(a agent.Agent) error {
			ctx, stop := untilSignal()
			defer stop()
			return host.Serve(ctx, a)
		},
		"receipt": func(a agent.Agent) error {
			payload, err := io.ReadAll(os.Stdin)
			if err != nil {
				return err
			}
			return resident.Receipt(a, payload)
		},
	}
}

func untilSignal() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
}

func say(line string) {
	fmt.Println(words.OneLine(line))
}

func warn(line string) {
	fmt.Fprintln(os.Stderr, "bed-down:", words.OneLine(line))
}
