package doctor

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sys/unix"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/plugin"
)

func (f *Findings) checkProgram(self string) {
	checkout := filepath.Dir(filepath.Dir(self))
	build := filepath.Join(checkout, "scripts", "build.sh")
	if _, err := os.Stat(build); err == nil && exec.Command(build, "--is-current").Run() != nil {
		f.problem("program", self+" is older than its checkout", "make -C "+checkout+" build")
	} else {
		f.ok("program", "%s", self)
	}
	state := disk.State()
	for err := os.ErrNotExist; errors.Is(err, os.ErrNotExist); state = filepath.Dir(state) {
		if err = unix.Access(state, unix.W_OK); err != nil && !errors.Is(err, os.ErrNotExist) {
			f.problem("state", state+" cannot be written, so no session can be relieved: "+err.Error(), "mend its permissions, or set XDG_STATE_HOME")
		}
	}
}

func (f *Findings) checkClient(self string) {
	switch version, err := claude.Version(); {
	case err != nil:
		f.problem("client", err.Error(), "install Claude Code, or put it on PATH")
		return
	case version == claude.TestedVersion:
		f.ok("client", "version %s", version)
	case isOlder(version, claude.TestedVersion):
		f.note("client", "version "+version+" is older than the tested "+claude.TestedVersion, "if a pane is not matched below: claude update")
	default:
		f.note("client", "version "+version+" is newer than the tested "+claude.TestedVersion, "if a pane has a problem below, update bed-down")
	}
	const install = "bed-down claude install"
	switch state, program, err := plugin.State(); {
	case err != nil:
		f.note("plugin", err.Error(), "the bar and the keys work without it")
	case !state.Installed:
		f.note("plugin", "not installed, so sessions are not told how full they are", install)
	case !state.Enabled:
		f.note("plugin", "installed but disabled", install)
	case program == "" || !plugin.Written():
		f.problem("plugin", "its hooks lead to a bed-down that is gone", install)
	case program != self:
		f.note("plugin", "its hooks run another copy: "+program, install)
	default:
		f.ok("plugin", "installed and enabled")
	}
}
