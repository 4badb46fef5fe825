package proc

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// StartIsKernelTicks says that Identity.Start is field 22 of /proc/PID/stat.
const StartIsKernelTicks = false

// Values of p_stat in <sys/proc.h>.
const (
	stateStopped = 4
	stateZombie  = 5
)

// Get returns a live process. A zombie counts as gone.
func Get(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || int(info.Proc.P_pid) != pid || info.Proc.P_stat == stateZombie {
		return Process{}, ErrGone
	}
	started := info.Proc.P_starttime
	return Process{
		Identity:   Identity{PID: pid, Start: fmt.Sprintf("%d.%06d", started.Sec, started.Usec)},
		Parent:     int(info.Eproc.Ppid),
		Group:      int(info.Eproc.Pgid),
		Terminal:   int(info.Eproc.Tdev),
		Foreground: int(info.Eproc.Tpgid),
		Stopped:    info.Proc.P_stat == stateStopped,
	}, nil
}

// Command returns the arguments and the environment that a process started with.
func Command(pid int) ([]string, Environment, error) {
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the arguments of process %d: %w", pid, err)
	}
	_, arguments, environment := parseProcArgs(data)
	return arguments, environment, nil
}

// Executable returns the file that a process runs, or nothing. The file may be gone.
func Executable(pid int) string {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	path, _, _ := parseProcArgs(data)
	return path
}

func childrenDirectly(int) (children []int, known bool) { return nil, false }

func childrenByParent() map[int][]int {
	table, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	children := map[int][]int{}
	for i := range table {
		parent := int(table[i].Eproc.Ppid)
		children[parent] = append(children[parent], int(table[i].Proc.P_pid))
	}
	return children
}

// Confinement names the namespaces that a process is in. macOS has none.
func Confinement(int) string { return "" }
