package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/proc"
)

// Launch is how to start a client.
type Launch struct {
	// Program is the executable, followed by its script if it is an interpreter.
	Program []string `json:"program"`
	Flags   Flags    `json:"flags"`
	Dir     string   `json:"dir"`
}

// ConversationFlags choose or place a conversation, so a successor must not repeat them.
var ConversationFlags = []string{
	"--resume", "--continue", "--session-id", "--fork-session", "--from-pr", "--teleport", "--cloud",
	"--worktree", "--tmux", "--file", "--print", "--background",
}

// LaunchOf works out from a client's command line how to start another like it.
func LaunchOf(arguments []string, dir, firstPrompt string) Launch {
	length := programLength(arguments)
	flags, _ := ParseFlags(arguments[length:], firstPrompt)
	return Launch{Program: slices.Clone(arguments[:length]), Flags: flags.Without(ConversationFlags...), Dir: dir}
}

// RunsClient reports whether a command line runs the client's program, for whatever purpose.
func RunsClient(arguments []string) bool {
	if len(arguments) == 0 {
		return false
	}
	program := arguments[programLength(arguments)-1]
	return strings.TrimSuffix(filepath.Base(program), ".exe") == "claude" ||
		strings.Contains(program, "/claude/versions/") || strings.HasSuffix(program, "/claude-code/cli.js")
}

// LooksLikeClient reports whether a command line is that of an interactive client.
func LooksLikeClient(arguments []string) bool {
	if !RunsClient(arguments) {
		return false
	}
	flags, rest := ParseFlags(arguments[programLength(arguments):], "")
	isService := len(rest) > 0 && slices.Contains([]string{"daemon", "mcp", "plugin", "update", "install", "auth"}, rest[0])
	return !isService && !flags.Has("--print")
}

func programLength(arguments []string) int {
	if len(arguments) == 0 {
		return 0
	}
	interpreter := strings.TrimRight(filepath.Base(arguments[0]), "0123456789.")
	if slices.Contains([]string{"node", "nodejs", "bun", "python", "sh", "bash"}, interpreter) {
		if script := slices.IndexFunc(arguments[1:], func(word string) bool { return !isFlag(word) }); script >= 0 {
			return script + 2
		}
	}
	return 1
}

// Command returns the whole command line. The "--" keeps list flags from swallowing the prompt.
func (l Launch) Command(prompt string) []string {
	command := slices.Concat(l.Program, l.Flags.Words())
	if prompt != "" {
		command = append(command, "--", prompt)
	}
	return command
}

// Located returns the launch with its program as an absolute path, found as
// the client's own shell would find it. An update may have removed a versioned
// path, and then whatever "claude" is now will do.
func (l Launch) Located(environment proc.Environment) (Launch, error) {
	for _, program := range [][]string{l.Program, {"claude"}} {
		if len(program) == 0 {
			continue
		}
		path := lookPath(program[0], environment)
		if script := program[len(program)-1]; path != "" && (len(program) == 1 || exists(script)) {
			l.Program = append([]string{path}, program[1:]...)
			return l, nil
		}
	}
	return l, fmt.Errorf("%s is gone, and the session's PATH has no other claude", strings.Join(l.Program, " "))
}

func lookPath(program string, environment proc.Environment) string {
	candidates := []string{program}
	if !strings.Contains(program, "/") {
		candidates = nil
		for _, dir := range filepath.SplitList(environment.Get("PATH")) {
			candidates = append(candidates, filepath.Join(dir, program))
		}
	}
	for _, path := range candidates {
		if !filepath.IsAbs(path) {
			path = filepath.Join(environment.Get("PWD"), path)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
			return path
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Anchored returns the launch with paths that were relative to the folder it
// was started in made absolute, for a session that has since moved to a worktree.
func (l Launch) Anchored(startedIn string) Launch {
	here, _ := os.Stat(l.Dir)
	if there, err := os.Stat(startedIn); err != nil || os.SameFile(here, there) {
		return l
	}
	takePaths := []string{
		"--add-dir", "--settings", "--mcp-config", "--plugin-dir", "--agents",
		"--system-prompt-file", "--append-system-prompt-file",
	}
	l.Flags = slices.Clone(l.Flags)
	for i, flag := range l.Flags {
		if !slices.Contains(takePaths, flag.Name()) {
			continue
		}
		anchored := Flag{flag.Name()}
		for _, value := range flag.Values() {
			if path := filepath.Join(startedIn, value); !filepath.IsAbs(value) && exists(path) {
				value = path
			}
			anchored = append(anchored, value)
		}
		l.Flags[i] = anchored
	}
	return l
}

// SplitSecrets separates flags with inline JSON, which may hold credentials, from those fit to store.
func (f Flags) SplitSecrets() (storable, secret Flags) {
	for _, flag := range f {
		inline := func(value string) bool { return strings.HasPrefix(strings.TrimSpace(value), "{") }
		if slices.ContainsFunc(flag.Values(), inline) || flag.Name() == "--plugin-url" {
			secret = append(secret, flag)
		} else {
			storable = append(storable, flag)
		}
	}
	return storable, secret
}
