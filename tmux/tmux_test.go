package tmux_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
	"bed-down/tmux"
)

var awkward = []string{
	"plain", "a b", "#{pane_id} #(touch ran) #[fg=red] ## #", "100% %% %1 %H", "ends;", ";", `back\slash\`, `back\;`,
	`"double" 'single'`, "$HOME `touch ran` $(touch ran)", "~", "-n", "{ braces }", "two\nlines\ttab", "日本語 é 🙂", "a=b",
}

func newServer(t *testing.T) (*world.World, tmux.Server) {
	t.Helper()
	t.Parallel()
	w := world.New(t)
	return w, tmux.Server{Socket: w.Tmux("display-message", "-p", "#{socket_path}")}
}

func TestOptionValuesSurviveTheRoundTrip(t *testing.T) {
	w, server := newServer(t)
	for _, text := range awkward {
		_, err := server.Run(tmux.Command{"set-option", "-g", "--", "@run", text})
		w.Must(errors.Join(err, server.RunBatch([]tmux.Command{{"set-option", "-g", "--", "@batch", text}})))
		panes, err := server.Panes("@run", "@batch")
		w.Must(err)
		w.Equal("through Run", panes[0].Values["@run"], text)
		w.Equal("through RunBatch", panes[0].Values["@batch"], text)
	}
}

func TestArgumentsSurviveTmuxAndTheShell(t *testing.T) {
	w, server := newServer(t)
	printTo := func(name string) []string {
		return append([]string{"sh", "-c", `cd "$HOME"; printf '%s|' "$@" >` + name + ".new; mv " + name + ".new " + name + "; sleep 60", "sh"}, awkward...)
	}
	terminal := w.Attach(200, 10)
	pane, err := server.Pane("%0")
	w.Must(err)
	w.Must(server.Respawn(pane, "sh", printTo("respawned")[1:]...))
	_, err = server.Run(tmux.Background(printTo("background")...))
	w.Must(err)
	const question = "#{pane_id} ###[bold] 50% %H?"
	w.Must(server.Confirm(w.Tmux("list-clients", "-F", "#{client_name}"), question, tmux.Background(printTo("confirmed")...)))
	terminal.Shows("#{pane_id} # # # [bold] 50% %H?")
	terminal.Press("y")
	for _, name := range []string{"respawned", "background", "confirmed"} {
		w.Until(name, func() bool { return w.Read(w.Path("home", name)) != "" })
		w.Equal(name, w.Read(w.Path("home", name)), strings.Join(awkward, "|")+"|")
	}
	w.Equal("jobs that ran", w.Exits(0, "find", w.Root, "-name", "ran"), "")
}

func TestAMessageIsShownAsItIs(t *testing.T) {
	w, server := newServer(t)
	first, second := w.Attach(200, 10), w.Attach(200, 10)
	for _, text := range awkward {
		if strings.Contains(text, "\n") {
			continue
		}
		w.Must(server.Message("", "<"+text+">"))
		w.Until(text, func() bool { return strings.Contains(first.Bar()+second.Bar(), "<"+text+">") })
	}
}

func TestOnlyTheListedProcessIsEverEnded(t *testing.T) {
	w, server := newServer(t)
	pane, err := server.Pane("%0")
	w.Must(err)
	for _, id := range []string{"", "%999", "0", "main", "%0 ", "%-0"} {
		if _, err := server.Pane(id); !errors.Is(err, tmux.ErrNoPane) {
			t.Errorf("Pane(%q): %v", id, err)
		}
		if server.Kill(tmux.Pane{ID: id, PID: pane.PID + 1}) == nil {
			t.Errorf("Kill(%q) gave no error", id)
		}
	}
	w.Equal("a vanished pane", server.Kill(tmux.Pane{ID: "%999", PID: pane.PID}) != nil, true)
	stale := tmux.Pane{ID: pane.ID, PID: os.Getpid()}
	w.Equal("respawn", errors.Is(server.Respawn(stale, "true"), tmux.ErrPaneChanged), true)
	w.Equal("kill", errors.Is(server.Kill(stale), tmux.ErrPaneChanged), true)
	w.Equal("process", w.Tmux("list-panes", "-a", "-F", "#{pane_pid}"), pane.PID)
	_, err = tmux.Server{Socket: w.Path("nowhere")}.Panes()
	w.Equal("no server", errors.Is(err, tmux.ErrNoServer), true)
}

func FuzzShellWords(f *testing.F) {
	for _, text := range awkward {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\x00", "")
		// The shell has an empty PATH and a scratch folder, in case a word escapes its quotes.
		shell := exec.Command("/bin/sh", "-c", "PATH=; printf %s "+tmux.ShellWords(text))
		shell.Dir, shell.Env = t.TempDir(), []string{}
		if got, err := shell.Output(); string(got) != text {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
