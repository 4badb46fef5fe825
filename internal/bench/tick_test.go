package bench

import (
	"fmt"
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

func listPanes(w *world.World) program {
	return program{words: []string{w.Path("bin/tmux"), "list-panes", "-a"}, prints: "%0"}
}

// tick is run as the status line runs it.
func tick(w *world.World, client string) program {
	p := bedDown("", "tick", "--client", client)
	p.environment = []string{"TMUX=" + w.Tmux("display-message", "-p", "#{socket_path},#{pid},0")}
	return p
}

func BenchmarkIdleTick(b *testing.B) {
	const sessions = 160
	w := world.New(b)
	for i := range sessions {
		w.Tmux("new-window", "-d", "bash", "--norc", "-ic", fmt.Sprintf("claude -n s%d '<<tokens %d>>'; exit", i, 1000+i*1000))
	}
	w.Until("every session's figure", func() bool {
		w.BedDown("tick")
		return strings.Count(w.Tmux("list-panes", "-a", "-F", "#{@bed_down}"), "%") == sessions
	})
	b.Run("160-sessions", func(b *testing.B) {
		compare(b, w, "x-list-panes", tick(w, "first"), listPanes(w))
		reportPeak(b, w, tick(w, "first"))
	})
	b.Run("each-further-client", func(b *testing.B) {
		tick(w, "first").runner(w)()
		compare(b, w, "x-list-panes", tick(w, "second"), listPanes(w))
	})
}

// The ratio is to a tick over the same pane with a small transcript, in a server of its own.
func BenchmarkTickAfterTheFirstLook(b *testing.B) {
	for _, hard := range []struct {
		name, stretch string
		size          int
		shows         string
	}{
		{"1GB", reply + toolResult(4000), 1000 * megabyte, "75% OK"},
		{"1GB-with-no-usage", toolResult(4000), 1000 * megabyte, "fresh"},
		{"15MB-line", reply + toolResult(15*megabyte), 1, "75% OK"},
	} {
		b.Run(hard.name, func(b *testing.B) {
			w, easy := world.New(b), world.New(b)
			easy.Start("claude").Fill(1000)
			pane := w.Start("claude")
			path := fill(w, pane.Fill(1000).Transcript, hard.stretch, hard.size)
			// Each tick finds a line more, so that it has to open the file.
			growing := func(in *world.World, path string) program {
				p := tick(in, "first")
				p.words = append([]string{"/bin/sh", "-c", `echo '{"type":"user"}' >>"$0"; exec "$@"`, path}, p.words...)
				p.environment = append(p.environment, "XDG_CACHE_HOME="+in.Path("home/cache"))
				return p
			}
			first := growing(w, path)
			first.environment = append(first.environment, "XDG_CACHE_HOME="+w.Path("cold"))
			compare(b, w, "x-small-file", growing(w, path), growing(easy, easy.Pane("%1").Check().Transcript))
			w.Contains(pane.Format("#{@bed_down}"), hard.shows)
			reportPeak(b, w, first)
		})
	}
}

func BenchmarkHookWithNothingToSay(b *testing.B) {
	w := world.New(b)
	pane := w.Start("claude")
	live := pane.Fill(1000)
	fill(w, live.Transcript, reply+toolResult(4000), 10*megabyte)
	// Through sh, as the client runs it.
	hook := program{
		words: []string{"/bin/sh", "-c", world.Program("bed-down") + " hook 2>/dev/null || true"}, environment: []string{"TMUX_PANE=" + pane.ID},
		input: fmt.Sprintf(`{"session_id":%q,"transcript_path":%q,"hook_event_name":"PostToolUse","tool_response":%s}`,
			live.SessionID, live.Transcript, toolResult(4000)),
	}
	compare(b, w, "x-empty", hook, empty(w))
}

// The ratio is to listing the same files with their sizes.
func BenchmarkCheckAmongTenThousandEndedSessions(b *testing.B) {
	w := world.New(b)
	w.Start("claude -n live").Fill(1000)
	for i := range 10_000 {
		name := fmt.Sprintf(`{"type":"agent-name","agentName":"ended-%d"}`+"\n", i)
		w.Write(w.Path(fmt.Sprintf("home/.claude/projects/p%d/%d.jsonl", i%100, i)), name+toolResult(20_000)+reply)
	}
	find := program{words: []string{"/usr/bin/find", w.Path("home/.claude/projects"), "-size", "+1000"}}
	b.Run("oldest-by-name", func(b *testing.B) {
		check := bedDown("150,000", "check", "ended-0")
		compare(b, w, "x-find", check, find)
		reportPeak(b, w, check)
	})
	b.Run("tick", func(b *testing.B) {
		few := world.New(b)
		few.Start("claude -n live").Fill(1000)
		compare(b, w, "x-no-ended", tick(w, "first"), tick(few, "first"))
	})
}
