package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"bed-down/internal/fault"
)

// version is set by the build.
var version = "unknown"

type grammar struct {
	Version kong.VersionFlag `help:"Print the version."`

	Check  checkCommand   `cmd:"" group:"See" help:"Print how full a session is. Also runs as ctx-check."`
	Status statusCommand  `cmd:"" group:"See" help:"Print one tmux-styled segment, for themes and scripts."`
	Board  siblingCommand `cmd:"" group:"See" help:"Show every session on the server and what each needs."`
	View   siblingCommand `cmd:"" group:"See" help:"Read a handoff, or any Markdown file, as it changes."`
	Report reportCommand  `cmd:"" group:"See" help:"Write a damage report on a session, a squadron or a text, as JSON."`

	Fleet siblingCommand `cmd:"" group:"Fleet" help:"Keep one agent for each SSH host, asleep until a message wakes it."`

	Now       nowCommand       `cmd:"" group:"Relieve" help:"Replace a session with a fresh one that reads its handoff first."`
	Successor successorCommand `cmd:"" group:"Relieve" help:"Start the successor in a new window, then end the session. Also runs as wake-successor."`
	Ask       askCommand       `cmd:"" group:"Relieve" help:"Have a session write its handoff, then bed it down."`
	Undo      undoCommand      `cmd:"" group:"Relieve" help:"Bring back the session that was last relieved in a pane."`
	Handoff   handoffCommand   `cmd:"" group:"Relieve" help:"Find, start or check a seat's handoff."`
	History   historyCommand   `cmd:"" group:"Relieve" help:"List a seat's sessions, or print a past handoff or screen."`
	Clean     cleanCommand     `cmd:"" group:"Relieve" help:"Remove the handoffs and records of seats that have ended."`

	Claude     claudeCommand     `cmd:"" group:"Set up" help:"Install or uninstall the plugin that lets sessions watch their own context."`
	Doctor     doctorCommand     `cmd:"" group:"Set up" help:"Find out why the bar is empty or a key does nothing."`
	Tick       tickCommand       `cmd:"" group:"Set up" help:"Refresh every pane's options. The status line runs this."`
	Completion completionCommand `cmd:"" group:"Set up" help:"Print the completion script for a shell."`
	Uninstall  uninstallCommand  `cmd:"" group:"Set up" help:"Take bed-down out of the running tmux server and out of Claude Code. Records stay."`

	// Called by bed-down itself, and free to change.
	Hook   hookCommand   `cmd:"" hidden:""`
	Load   loadCommand   `cmd:"" hidden:""`
	Key    keyCommand    `cmd:"" hidden:""`
	Berth  berthCommand  `cmd:"" hidden:""`
	Finish finishCommand `cmd:"" hidden:""`
}

func newParser(commands *grammar) (*kong.Kong, error) {
	return kong.New(commands,
		kong.Name("bed-down"),
		kong.Description("See how full each Claude Code session is, and replace a full one without losing work."),
		kong.Vars{"version": "bed-down " + version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))
}

func parseAndRun(arguments []string) error {
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	var commands grammar
	// kong would take the first of claude's flags for the handoff.
	if at := slices.Index(arguments, "--"); at > 0 && (arguments[0] == "now" || arguments[0] == "successor") {
		commands.Now.claudeFlags, commands.Successor.claudeFlags = arguments[at+1:], arguments[at+1:]
		arguments = arguments[:at]
	}
	parser, err := newParser(&commands)
	if err != nil {
		return err
	}
	context, err := parser.Parse(arguments)
	if err == nil {
		err = rejectEmptyValues(context)
	}
	if err != nil {
		topic := ""
		if slices.ContainsFunc(parser.Model.Children, func(node *kong.Node) bool { return node.Name == arguments[0] }) {
			topic = arguments[0] + " "
		}
		return fault.Usage("%w", err).Advise("see: bed-down %s--help", topic)
	}
	return context.Run()
}

// rejectEmptyValues keeps --pane "$UNSET" from meaning the caller's own pane.
func rejectEmptyValues(context *kong.Context) error {
	for _, step := range context.Path {
		value := step.Positional
		if step.Flag != nil && !step.Flag.Hidden {
			value = step.Flag.Value
		}
		if value == nil {
			continue
		}
		if text, isText := value.Target.Interface().(string); isText && strings.TrimSpace(text) == "" {
			return fault.Usage("%s is empty", value.ShortSummary())
		}
	}
	return nil
}
