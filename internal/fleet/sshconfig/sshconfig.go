// Package sshconfig lists the aliases in the user's ssh config. What they mean is left to ssh.
package sshconfig

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bed-down/internal/disk"
	"bed-down/internal/words"
)

// Path returns the user's own config.
func Path() string {
	return filepath.Join(os.Getenv("HOME"), ".ssh", "config")
}

// Aliases lists the names on the Host lines of the user's config and all that it includes, but for patterns.
func Aliases() ([]string, error) {
	var aliases []string
	seen := map[string]bool{}
	var visit func(path string) error
	visit = func(path string) error {
		if seen[path] {
			return nil
		}
		seen[path] = true
		data, _, err := disk.Read(path, 64<<20)
		text, _ := words.Decode(data)
		for line := range strings.Lines(text) {
			switch keyword, arguments := split(line); keyword {
			case "host":
				aliases = append(aliases, slices.DeleteFunc(arguments, func(name string) bool { return strings.ContainsAny(name, "*?!") })...)
			case "include":
				for _, included := range expand(arguments) {
					_ = visit(included) // ssh passes over a missing file too
				}
			}
		}
		return err
	}
	err := visit(Path())
	slices.Sort(aliases)
	return slices.Compact(aliases), err
}

func expand(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		if rest, atHome := strings.CutPrefix(pattern, "~/"); atHome {
			pattern = filepath.Join(os.Getenv("HOME"), rest)
		} else if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(filepath.Dir(Path()), pattern)
		}
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}

// split reads one line: a keyword, perhaps "=", then words that may be quoted, up to any comment.
func split(line string) (keyword string, arguments []string) {
	const blanks = " \t\n"
	line = strings.Trim(line, blanks)
	end := strings.IndexAny(line+" ", blanks+"=")
	rest := strings.TrimLeft(line[end:], blanks+"=")
	for rest != "" && rest[0] != '#' {
		var word string
		if quote := rest[:1]; quote == `"` || quote == "'" {
			word, rest, _ = strings.Cut(rest[1:], quote)
		} else {
			at := strings.IndexAny(rest+" ", blanks)
			word, rest = rest[:at], rest[at:]
		}
		if rest = strings.TrimLeft(rest, blanks); word != "" {
			arguments = append(arguments, word)
		}
	}
	return strings.ToLower(line[:end]), arguments
}
