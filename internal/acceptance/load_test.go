package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

func settings(w *world.World) string {
	return w.Tmux("show-options", "-g", ";", "show-options", "-gw", ";", "list-keys", ";", "show-hooks", "-g")
}

func TestLoadingIsRepeatableAndUninstallingLeavesTmuxAsItWas(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Set("status-left", "it's \"$HOME\" ~ \\ 100%% é #{bed_down_all};x")
	before := settings(w)
	w.BedDown("load")
	loaded := settings(w)
	w.Contains(loaded, "#{@bed_down_all};x", "key now", "key successor", "key undo")
	w.Equal("tick jobs", strings.Count(w.Tmux("show-options", "-gv", "status-right"), " tick "), 1)
	w.BedDown("load")
	w.Equal("after a second load", settings(w), loaded)
	w.BedDown("uninstall")
	w.Equal("after unload", settings(w), before)
}

func TestKeysAreOptionsAndNeverTakeTheUsers(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Set("status-interval", "2")
	w.Tmux("bind-key", "B", "display-message", "mine")
	w.BedDown("load")
	w.Set("@bed-down-key-undo", "M-u")
	w.Set("@bed-down-key-successor", "off")
	w.BedDown("load")
	w.Contains(w.Tmux("list-keys", "-T", "prefix", "B"), "mine")
	w.Contains(w.Tmux("list-keys", "-T", "prefix", "M-u"), "key undo")
	w.Equal("undo keys", strings.Count(w.Tmux("list-keys"), "key undo"), 1)
	w.Lacks(w.Tmux("list-keys"), "key successor", "key now")
	w.Equal("the user's interval", w.Tmux("show-options", "-gv", "status-interval"), 2)
}

// upstream copies the checkout into a git repository of the world's own, with an awkward path for TPM's clones.
func upstream(w *world.World) (repository string, commit func(message string)) {
	repository = w.Path("upstream/bed-down")
	w.Must(os.MkdirAll(repository, 0o700))
	for _, name := range []string{"cmd", "tmux", "internal", "scripts", "bed-down.tmux", "go.mod", "go.sum", ".gitignore"} {
		w.Exits(0, "cp", "-R", world.Checkout(name), repository)
	}
	commit = func(message string) {
		w.Exits(0, "git", "-C", repository, "add", "-A")
		w.Exits(0, "git", "-C", repository, "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", message)
	}
	w.Exits(0, "git", "init", "-q", repository)
	commit("first")
	return repository, commit
}

func withGo(w *world.World) {
	output, err := exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	w.Must(err)
	paths := strings.Split(string(output), "\n")
	w.Must(os.Symlink(filepath.Join(paths[0], "bin/go"), w.Path("bin/go")))
	w.Env = append(w.Env, "GOCACHE="+paths[1], "GOMODCACHE="+paths[2], "GOPROXY=off")
}

func TestTPMInstallsBuildsAndRebuildsAfterAnUpdate(t *testing.T) {
	const tpm = "/usr/share/tmux-plugin-manager"
	w := world.Bare(t)
	if _, err := os.Stat(tpm); err != nil {
		t.Skip("needs Debian's tmux-plugin-manager")
	}
	withGo(w)
	repository, commit := upstream(w)
	w.Write(w.Path("home/.tmux.conf"), "set -g status-interval 1\nset -g @plugin 'file://"+repository+"'\nrun "+tpm+"/tpm\n")
	w.Tmux("new-session", "-d", "-x", "160", "-y", "40", "bash --norc")
	terminal := w.Attach(160, 40)
	w.Exits(0, tpm+"/bin/install_plugins")
	w.Tmux("source-file", w.Path("home/.tmux.conf"))
	w.Start("claude -n alpha").Fill(172000)
	terminal.Shows("86% SOON")

	look := filepath.Join(repository, "internal/gauge/gauge.go")
	w.Write(look, strings.Replace(w.Read(look), `"OK", "SOON"`, `"OK", "UPDATED"`, 1))
	commit("second")
	w.Exits(0, tpm+"/bin/update_plugins", "all")
	w.Tmux("source-file", w.Path("home/.tmux.conf"))
	terminal.Shows("86% UPDATED")
}

func TestTheLoaderSaysWhyItCannotBuild(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	repository, _ := upstream(w)
	w.Write(w.Path("bin/go"), "#!/bin/sh\necho 'go.mod requires go >= 1.26 (50% #sure)' >&2\nexit 1\n")
	terminal := w.Attach(160, 40)
	w.Tmux("run-shell", filepath.Join(repository, "bed-down.tmux"))
	terminal.Shows("bed-down: the build failed: go.mod requires go >= 1.26 (50% #sure)")
}
