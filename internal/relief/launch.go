package relief

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bed-down/internal/claude"
	"bed-down/internal/fault"
	"bed-down/internal/proc"
	"bed-down/internal/session"
	"bed-down/internal/talk"
	"bed-down/internal/transcript"
	"bed-down/tmux"
)

// launchOf returns how to start a client that is set up as the live one is now.
func launchOf(server tmux.Server, pane tmux.Pane, live *session.Session) (claude.Launch, proc.Environment, error) {
	arguments, environment, err := proc.Command(live.Client.PID)
	if err != nil {
		return claude.Launch{}, nil, fmt.Errorf("reading how %q was started: %w", live.Name, err)
	}
	choices, err := transcript.ReadChoices(live.Transcript, live.Started())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return claude.Launch{}, nil, err
	}
	opening, _ := transcript.ReadOpening(live.Transcript)
	launch := claude.LaunchOf(arguments, live.Dir, opening.Prompt).Anchored(environment.Get("PWD"))
	// The record misses a Shift+Tab since the last prompt, and the footer can be misread.
	mode := claude.Stricter(claude.Mode(choices.PermissionMode), talk.Look(server, pane.ID).Mode)
	launch.Flags = named(launch.Flags.InMode(mode).WithChoices(choices, live.Config, live.Started()), live.Name)
	return launch, environment, nil
}

func named(flags claude.Flags, name string) claude.Flags {
	if name == "" {
		return flags
	}
	return flags.With(claude.Flag{"-n", name})
}

// withFlags applies the flags that the person gave after "--".
func withFlags(launch claude.Launch, arguments []string) (claude.Launch, error) {
	given, rest := claude.ParseFlags(arguments, "")
	if len(rest) > 0 {
		return launch, fault.Usage("%q is not a flag of claude", rest[0]).Advise("the successor's prompt is the handoff; put it there")
	}
	if at := slices.IndexFunc(claude.ConversationFlags, given.Has); at >= 0 {
		return launch, fault.Usage("%s cannot be given to a successor", claude.ConversationFlags[at]).
			Advise("a successor is a new conversation in the same directory")
	}
	launch.Flags = launch.Flags.InMode(given.Mode())
	if given.Has("--dangerously-skip-permissions") {
		launch.Flags = launch.Flags.Without("--permission-mode")
	}
	launch.Flags = launch.Flags.With(given...)
	return launch, nil
}

// resuming returns the launch that brings a session back. One that never had a
// prompt has no conversation to resume, and simply starts again.
func resuming(launch claude.Launch, config claude.Config, sessionID string) claude.Launch {
	if _, err := transcript.Read(config.Transcript(launch.Dir, sessionID)); !errors.Is(err, fs.ErrNotExist) {
		launch.Flags = launch.Flags.With(claude.Flag{"--resume", sessionID})
	}
	return launch
}

// fallbacks returns the commands that bring the live session back if the next
// one fails. If the installed client is broken, the file that is running may still work.
func (p *Plan) fallbacks() []claude.Launch {
	if p.Live.ID == "" {
		return nil
	}
	resume := resuming(p.current, p.Live.Config, p.Live.ID)
	var launches []claude.Launch
	if located, err := resume.Located(p.environment); err == nil {
		launches = append(launches, located)
	}
	if running := proc.Executable(p.Live.Client.PID); running != "" && len(resume.Program) == 1 {
		resume.Program = []string{running}
		launches = append(launches, resume)
	}
	return launches
}
