package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"syscall"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/handoff"
	"bed-down/internal/proc"
)

// reserve makes the protected folders that may be missing. For a path that is, the
// sandbox puts an empty file there while a command runs, and leaves it behind after a crash.
func reserve(a agent.Agent) (err error) {
	for _, name := range []string{handoff.Folder, claude.ProjectFolder} {
		if info, statErr := os.Lstat(a.Path(name)); statErr == nil && !info.IsDir() {
			return fmt.Errorf("%s is a link or a file, where a folder is needed; move it away", a.Path(name))
		}
		err = errors.Join(err, os.MkdirAll(a.Path(name), 0o700))
	}
	return err
}

// reserveGit deals with that empty file at .git, which passes for a repository and would stall a wake at the trust dialog.
func reserveGit(a agent.Agent, forRoutine bool, environment proc.Environment) error {
	path := a.Path(".git")
	isStub := func() bool {
		info, err := os.Lstat(path)
		return err == nil && info.Mode().IsRegular() && info.Size() == 0
	}
	worksHere := func(client claude.Entry) bool { return client.Dir == a.Path() }
	if isStub() && !slices.ContainsFunc(claude.ConfigOf(environment).LiveEntries(), worksHere) {
		_ = os.Remove(path)
	}
	if forRoutine {
		// With two clients in the folder, one would clear away the file that protects the other's command. git ignores an empty folder.
		_ = os.Mkdir(path, 0o700)
	}
	_, err := os.ReadDir(path)
	if _, noHead := os.Lstat(a.Path(".git", "HEAD")); isStub() || err == nil && noHead != nil { // a real repository is trusted only by "add"
		_, err := claude.Trust(claude.StateFile(environment), a.Path())
		return err
	}
	return nil
}

// TempDir is the temporary folder of the resident or of one routine. It has to be short, so it is not in the fleet.
func TempDir(a agent.Agent, routine string) string {
	return "/tmp/bed-down-" + disk.Key(strconv.Itoa(os.Getuid()), a.Path(), routine)
}

func makePrivate(dir string) error {
	if err := os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if owner, known := info.Sys().(*syscall.Stat_t); !known || !info.IsDir() || int(owner.Uid) != os.Getuid() {
		return fmt.Errorf("its temporary folder %s belongs to someone else", dir)
	}
	return os.Chmod(dir, 0o700)
}
