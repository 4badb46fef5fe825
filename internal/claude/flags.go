package claude

import (
	"slices"
	"strings"
)

// Flag is one flag of the client's command line and its values, as they were written.
type Flag []string

// Flags is a command line without its program and its prompt.
type Flags []Flag

type arity int

const (
	unknownArity arity = iota
	noValue
	oneValue
	optionalValue
	manyValues
)

func arityOf(name string) arity {
	switch name {
	case "--allow-dangerously-skip-permissions", "--ax-screen-reader", "--background", "--bare", "--brief",
		"--chrome", "--continue", "--dangerously-skip-permissions", "--desktop", "--disable-slash-commands",
		"--exclude-dynamic-system-prompt-sections", "--fork-session", "--ide", "--mcp-debug", "--no-chrome",
		"--print", "--restricted", "--safe-mode", "--strict-mcp-config", "--tmux", "--verbose":
		return noValue
	case "--agent", "--agents", "--append-system-prompt", "--append-system-prompt-file", "--autocompact",
		"--debug-file", "--effort", "--environment", "--fallback-model", "--model", "--name",
		"--permission-mode", "--plugin-dir", "--plugin-url", "--remote-control-session-name-prefix",
		"--session-id", "--setting-sources", "--settings", "--system-prompt", "--system-prompt-file",
		"--system-prompt-snapshot":
		return oneValue
	case "--cloud", "--debug", "--from-pr", "--prompt-suggestions", "--remote-control", "--resume",
		"--teleport", "--worktree":
		return optionalValue
	case "--add-dir", "--allowed-tools", "--betas", "--disallowed-tools", "--file", "--mcp-config", "--tools":
		return manyValues
	}
	return unknownArity
}

// Name returns the flag's long name.
func (f Flag) Name() string {
	name, _, _ := strings.Cut(f[0], "=")
	if !strings.HasPrefix(name, "--") && len(name) > 2 {
		name = name[:2] // -nalpha
	}
	aliases := map[string]string{
		"-c": "--continue", "-d": "--debug", "-n": "--name", "-p": "--print", "-r": "--resume", "-w": "--worktree",
		"--bg": "--background", "--allowedTools": "--allowed-tools", "--disallowedTools": "--disallowed-tools",
	}
	if long, isAlias := aliases[name]; isAlias {
		return long
	}
	return name
}

// Values returns the flag's values, wherever they were written.
func (f Flag) Values() []string {
	if !strings.HasPrefix(f[0], "--") && len(f[0]) > 2 {
		return append([]string{f[0][2:]}, f[1:]...)
	}
	if _, value, joined := strings.Cut(f[0], "="); joined {
		return append([]string{value}, f[1:]...)
	}
	return f[1:]
}

// ParseFlags splits the client's arguments into flags and the words that are
// left, which make its prompt. A flag that is newer than this table takes the
// next word as its value, unless that word is firstPrompt.
func ParseFlags(arguments []string, firstPrompt string) (flags Flags, rest []string) {
	for len(arguments) > 0 {
		word := arguments[0]
		if word == "--" {
			return flags, append(rest, arguments[1:]...)
		}
		if !isFlag(word) {
			rest, arguments = append(rest, word), arguments[1:]
			continue
		}
		length := 1 + valuesTaken(Flag{word}, arguments[1:], firstPrompt)
		flags, arguments = append(flags, slices.Clone(arguments[:length])), arguments[length:]
	}
	return flags, rest
}

func valuesTaken(flag Flag, following []string, firstPrompt string) int {
	plain := slices.IndexFunc(following, isFlag)
	if plain < 0 {
		plain = len(following)
	}
	switch kind := arityOf(flag.Name()); {
	case kind == noValue, len(flag.Values()) > 0:
		return 0
	case kind == oneValue:
		return min(len(following), 1)
	case kind == manyValues:
		return plain
	case kind == unknownArity && plain > 0 && following[0] == firstPrompt:
		return 0
	default:
		return min(plain, 1)
	}
}

func isFlag(word string) bool {
	return len(word) > 1 && word[0] == '-'
}

// Has reports whether a flag with this long name is present.
func (f Flags) Has(name string) bool {
	return slices.ContainsFunc(f, func(flag Flag) bool { return flag.Name() == name })
}

// Value returns the last value given to the flag with this long name.
func (f Flags) Value(name string) string {
	for _, flag := range slices.Backward(f) {
		if values := flag.Values(); flag.Name() == name && len(values) > 0 {
			return values[len(values)-1]
		}
	}
	return ""
}

// Without returns the flags other than those with these long names.
func (f Flags) Without(names ...string) Flags {
	return slices.DeleteFunc(slices.Clone(f), func(flag Flag) bool { return slices.Contains(names, flag.Name()) })
}

// With returns the flags with others added, each in place of any of the same name.
func (f Flags) With(others ...Flag) Flags {
	for _, other := range others {
		f = f.Without(other.Name())
	}
	return slices.Concat(f, Flags(others))
}

// Words returns the flags as arguments.
func (f Flags) Words() []string {
	return slices.Concat(f...)
}
