package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestALaunchKeepsSettingsAndDropsTheConversation(t *testing.T) {
	for line, want := range map[string]string{
		"claude PROMPT --verbose":                           "claude --verbose -- NEW",
		"claude --add-dir a b --model=opus PROMPT":          "claude --add-dir a b --model=opus -- NEW",
		"claude -c -w tree --tmux -nalpha -- --PROMPT":      "claude -nalpha -- NEW",
		"claude -r --fork-session --session-id x --ide":     "claude --ide -- NEW",
		"claude --resume=x --append-system-prompt -terse":   "claude --append-system-prompt -terse -- NEW",
		"claude --future value --other PROMPT":              "claude --future value --other -- NEW",
		"node --no-warnings /x/claude-code/cli.js -d hooks": "node --no-warnings /x/claude-code/cli.js -d hooks -- NEW",
	} {
		if got := strings.Join(LaunchOf(strings.Fields(line), "/", "PROMPT").Command("NEW"), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestBypassIsKeptOnlyWhileTheSessionIsInIt(t *testing.T) {
	flags := Flags{{"--dangerously-skip-permissions"}}
	for _, test := range []struct {
		record, footer Mode
		want           string
	}{
		{ModeBypass, ModeBypass, "--dangerously-skip-permissions"},
		{"", "", "--dangerously-skip-permissions"},
		{ModeBypass, "plan", "--allow-dangerously-skip-permissions --permission-mode plan"},
		{"acceptEdits", ModeBypass, "--allow-dangerously-skip-permissions --permission-mode acceptEdits"},
		{"future", "default", "--allow-dangerously-skip-permissions --permission-mode default"},
	} {
		if got := strings.Join(flags.InMode(Stricter(test.record, test.footer)).Words(), " "); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestRelativePathsFollowASessionIntoAWorktree(t *testing.T) {
	started := t.TempDir()
	if err := os.WriteFile(filepath.Join(started, "mcp.json"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	launch := Launch{Dir: t.TempDir(), Flags: Flags{{"--mcp-config=mcp.json"}, {"--model", "mcp.json"}}}
	want := []string{"--mcp-config", filepath.Join(started, "mcp.json"), "--model", "mcp.json"}
	if got := launch.Anchored(started).Flags.Words(); !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
}

func FuzzParseFlags(f *testing.F) {
	f.Add("-n a --add-dir x y --model=z --new v word -- tail")
	f.Fuzz(func(t *testing.T, line string) {
		arguments := strings.Split(line, " ")
		flags, rest := ParseFlags(arguments, "")
		again, stray := ParseFlags(append(flags.Words(), "--", "prompt"), "")
		lost := len(arguments) - len(flags.Words()) - len(rest)
		if LooksLikeClient(arguments); lost > 1 || len(again) > len(flags) || !slices.Contains(stray, "prompt") {
			t.Fatalf("%q gave %q and %q, then %q and %q", line, flags, rest, again, stray)
		}
	})
}

func FuzzSplitForAttaching(f *testing.F) {
	f.Add("日本語", uint16(9000))
	f.Add("a line\n", uint16(9000))
	f.Fuzz(func(t *testing.T, piece string, count uint16) {
		text := strings.Repeat(strings.ToValidUTF8(piece[:min(len(piece), 20)], ""), int(count)) + "end"
		pieces := SplitForAttaching(text)
		spoiled := func(p string) bool { return len(p) > largestAttachment || strings.ToValidUTF8(p, "") != p }
		if strings.Join(pieces, "") != text || slices.ContainsFunc(pieces, spoiled) {
			t.Fatalf("%d pieces of %d bytes", len(pieces), len(text))
		}
	})
}
