package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"bed-down/internal/testkit/world"
)

func TestAnArchiveWorksWithNoGoAndNoCheckout(t *testing.T) {
	w := world.Bare(t)
	w.StandInOnly()
	output, err := exec.Command(world.Checkout("scripts/dist.sh"), w.Path("dist"), runtime.GOOS+"/"+runtime.GOARCH).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	archives, _ := filepath.Glob(w.Path("dist", "bed-down_*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	w.Exits(0, "sh", "-c", `cd "$0" && { sha256sum -c *_checksums.txt || shasum -a 256 -c *_checksums.txt; }`, w.Path("dist"))
	home := w.Path("home/it's 100% (a #[b], é)")
	w.Must(os.Mkdir(home, 0o700))
	w.Exits(0, "tar", "-xzf", archives[0], "-C", home)
	w.Write(w.Path("bin/go"), "#!/bin/sh\ntouch "+w.Path("go-was-run")+"\nexit 1\n")
	w.Must(os.Symlink(world.Program("claude"), w.Path("bin/claude")))
	w.Env = append(w.Env, "PATH="+w.Path("bin")+":/usr/bin:/bin", "PLUGIN="+home+"/bed-down")
	w.Must(os.Symlink(home+"/bed-down/bin/bed-down", w.Path("bin/bed-down")))

	w.Write(w.Path("home/.tmux.conf"), "set -g status-interval 1\nrun '\"$PLUGIN\"/bed-down.tmux'\n")
	w.Tmux("new-session", "-d", "-x", "160", "-y", "40", "bash --norc")
	terminal := w.Attach(160, 40)
	pane, old := ready(w, "")
	terminal.Shows("85% SOON")
	terminal.Press("C-b", "B")
	terminal.Shows("(y/n)")
	terminal.Press("y")
	replaced(w, pane, old)
	w.Contains(w.BedDown("--version"), "bed-down ")
	w.Contains(w.BedDown("board"), "alpha")
	w.BedDown("fleet", "list")
	w.Exits(1, "test", "-e", w.Path("go-was-run"))
}

func TestCompletionsInEachShell(t *testing.T) {
	for shell, setUp := range map[string][2]string{
		"bash": {"bash --norc", `eval "$(bed-down completion bash)"`},
		"zsh":  {"zsh -f", `autoload compinit; compinit -u -D; eval "$(bed-down completion zsh)"`},
		"fish": {"fish --no-config", "set fish_autosuggestion_enabled 0; bed-down completion fish | source"},
	} {
		t.Run(shell, func(t *testing.T) {
			w := newWorld(t)
			if w.StandInOnly(); w.Run(shell, "-c", "true").Code != 0 {
				t.Skip(shell + " is not installed")
			}
			w.Start("claude -n alphabet")
			w.Write(w.Project+"/notes-for-later.md", "")
			pane := w.Pane(w.Tmux("new-window", "-P", "-F", "#{pane_id}", "-c", w.Project, setUp[0]))
			pane.Type(setUp[1] + "; echo set''-up\n")
			pane.Shows("set-up")
			for typed, finished := range map[string]string{
				"bed-down succ": "essor", "bed-down handoff ne": "w", "bed-down now --stop": "-background", "ctx-check alph": "abet",
				"bed-down now notes-f": "or-later.md", "bed-down fleet sy": "nc", "bed-down view --sp": "lit",
			} {
				pane.Type(typed + "\t")
				pane.Shows(typed + finished)
				pane.Press("C-u")
			}
		})
	}
}
