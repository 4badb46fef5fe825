// Package complete finishes command lines for bash, zsh and fish, from a program's own grammar.
package complete

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Command is the hidden first argument with which the shells ask. The words typed so far follow it.
const Command = "__complete"

//go:embed shells
var shells embed.FS

// Script returns what a shell must load.
func Script(shell string) ([]byte, error) {
	return shells.ReadFile("shells/bed-down." + shell)
}

// Values offers values for a flag or an argument of a command, or nothing to let the shell offer files.
type Values func(command, name string) []string

// candidates returns the ways to finish the last of the words.
func candidates(root *kong.Node, words []string, values Values) []string {
	if len(words) == 0 || slices.Contains(words[:len(words)-1], "--") {
		return nil
	}
	node, partial := root, words[len(words)-1]
	var awaited *kong.Value
	positionals := 0
	for _, word := range words[:len(words)-1] {
		child := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word })
		switch {
		case awaited != nil:
			awaited = nil
		case strings.HasPrefix(word, "-"):
			awaited = valueAfter(node, word)
		case child >= 0:
			node = node.Children[child]
		default:
			positionals++
		}
	}
	if awaited == nil && !strings.HasPrefix(partial, "-") && positionals < len(node.Positional) {
		awaited = node.Positional[positionals]
	}
	var offers []string
	switch {
	case awaited != nil && awaited.Enum != "":
		offers = awaited.EnumSlice()
	case awaited != nil && values != nil:
		offers = values(node.Name, awaited.Name)
	case awaited == nil:
		offers = namesUnder(node, strings.HasPrefix(partial, "-"))
	}
	return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, partial) })
}

func valueAfter(node *kong.Node, word string) *kong.Value {
	for _, flag := range slices.Concat(node.AllFlags(false)...) {
		if word == "--"+flag.Name && !flag.IsBool() {
			return flag.Value
		}
	}
	return nil
}

func namesUnder(node *kong.Node, flags bool) (names []string) {
	if flags || len(node.Children) == 0 {
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			names = append(names, "--"+flag.Name)
		}
		return names
	}
	for _, child := range node.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	return names
}

// Answer prints the candidates if a shell is asking, and reports whether one was.
func Answer(out io.Writer, root *kong.Node, arguments []string, values Values) bool {
	if len(arguments) == 0 || arguments[0] != Command {
		return false
	}
	for _, candidate := range candidates(root, arguments[1:], values) {
		fmt.Fprintln(out, candidate)
	}
	return true
}
