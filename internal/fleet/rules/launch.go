package rules

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/proc"
	"bed-down/internal/session"
)

// Start is a client that is ready to be run.
type Start struct {
	claude.Launch
	Environment proc.Environment
}

// Prepare writes all that a client needs to start under the agent's rules, with
// this process's environment. routine is empty for the resident. It fails if the sandbox would.
func Prepare(a agent.Agent, routine, briefing string) (Start, error) {
	signIn, keyHelper := claude.ConfigOf(os.Environ()).SignIn()
	start := Start{Environment: cleaned(os.Environ(), append(signIn, claude.StayInProject, claude.StayInPane))}
	if err := claude.CheckSandbox(); err != nil {
		return start, fmt.Errorf("the sandbox cannot start: %w", err)
	}
	settings, err := agent.LoadSettings(a.Root)
	if err != nil {
		return start, err
	}
	charter, err := refresh(a, routine == "", start.Environment, keyHelper)
	if err != nil {
		return start, err
	}
	text, err := prompt(a, &charter, &settings, briefing)
	if err != nil {
		return start, err
	}
	promptFile := a.Path(agent.RulesDir, "prompt.md")
	if routine != "" {
		promptFile = a.Path(agent.RulesDir, "routine-"+disk.Key(routine)+".md")
	}
	temp := TempDir(a, routine)
	if err := errors.Join(disk.WriteCache(promptFile, []byte(text)), makePrivate(temp), reserve(a), reserveGit(a, routine != "", start.Environment)); err != nil {
		return start, err
	}
	start.Environment = append(start.Environment, claude.TempVariable+"="+temp, "PWD="+a.Path())
	start.Program, start.Dir = []string{"claude"}, a.Path()
	start.Flags = claude.ConfinedFlags(a.Path(agent.RulesDir, settingsFile), a.Path(agent.RulesDir, serversFile), promptFile)
	if settings.Model != "" {
		start.Flags = start.Flags.With(claude.Flag{"--model", settings.Model})
	}
	if start.Launch, err = start.Located(start.Environment); err != nil {
		return start, fmt.Errorf("claude is not on the PATH %s", start.Environment.Get("PATH"))
	}
	return start, nil
}

// refresh has the rules cover what is private in the environment that the client will get.
func refresh(a agent.Agent, resident bool, environment proc.Environment, keyHelper string) (Charter, error) {
	release, err := Lock(a.Root)
	if err != nil {
		return Charter{}, err
	}
	defer release()
	charter, err := Load(a)
	if err != nil {
		return charter, err
	}
	known := len(charter.Hidden) + len(charter.Secrets)
	for _, dir := range []string{string(claude.ConfigOf(environment)), disk.State()} {
		if !Within(dir, environment.Get("HOME")) && !slices.Contains(charter.Hidden, dir) {
			charter.Hidden = append(charter.Hidden, dir)
		}
	}
	for _, entry := range environment {
		if name, _, _ := strings.Cut(entry, "="); looksSecret(name) && !slices.Contains(charter.Secrets, name) {
			charter.Secrets = append(charter.Secrets, name)
		}
	}
	if len(charter.Hidden)+len(charter.Secrets) > known || charter.KeyHelper != keyHelper {
		charter.KeyHelper = keyHelper
		if err := charter.Save(a); err != nil {
			return charter, err
		}
	}
	if _, err = Sync(a, false); err == nil && resident {
		_ = os.Remove(a.Run(outdatedFile))
	}
	return charter, err
}

func looksSecret(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "_"), func(part string) bool {
		return slices.Contains([]string{"KEY", "APIKEY", "TOKEN", "SECRET", "PASSWORD", "PGPASSWORD", "PASSPHRASE", "CREDENTIALS", "HEADERS"}, part)
	})
}

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// cleaned returns the environment with overrides applied. It drops relative folders
// from PATH, which would be the agent's own to programs outside the sandbox.
func cleaned(environment, overrides proc.Environment) proc.Environment {
	absolute := slices.DeleteFunc(filepath.SplitList(environment.Get("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	kept := slices.DeleteFunc(claude.WithoutSessionMarks(environment), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"PATH", "PWD", claude.TempVariable, session.SeatVariable}, name) || overrides.Get(name) != ""
	})
	return append(slices.Concat(kept, overrides), "PATH="+strings.Join(absolute, ":"))
}
