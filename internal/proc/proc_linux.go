package proc

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// StartIsKernelTicks says that Identity.Start is field 22 of /proc/PID/stat.
const StartIsKernelTicks = true

// Get returns a live process. A zombie counts as gone.
func Get(pid int) (Process, error) {
	for range 3 {
		stat, err := readProc(pid, "stat")
		if err != nil {
			return Process{}, err
		}
		if process, err := parseStat(pid, stat); !errors.Is(err, errBetweenThreads) {
			return process, err
		}
	}
	return Process{}, ErrGone
}

// When another thread execs, the first is a zombie for a moment, and is then swapped for that one.
var errBetweenThreads = errors.New("its first thread is being released")

func parseStat(pid int, stat []byte) (Process, error) {
	// The name in brackets may hold spaces and brackets of its own.
	fields := strings.SplitN(string(stat[bytes.LastIndexByte(stat, ')')+1:]), " ", 22)
	if len(fields) < 22 {
		return Process{}, ErrGone
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field-2])
		return n
	}
	if threads := number(20); threads == 0 || fields[1] == "X" {
		return Process{}, errBetweenThreads
	} else if threads == 1 && fields[1] == "Z" {
		return Process{}, ErrGone
	}
	return Process{
		Identity: Identity{PID: pid, Start: fields[22-2]},
		Stopped:  fields[1] == "T",
		Parent:   number(4), Group: number(5), Terminal: number(7), Foreground: number(8),
	}, nil
}

// Command returns the arguments and the environment that a process started with.
func Command(pid int) ([]string, Environment, error) {
	arguments, err := readProc(pid, "cmdline")
	if err != nil {
		return nil, nil, err
	}
	environment, err := readProc(pid, "environ")
	if err != nil {
		return nil, nil, err
	}
	return splitAtNUL(arguments), splitAtNUL(environment), nil
}

// Executable returns the file that a process runs, or nothing. The file may be gone.
func Executable(pid int) string {
	path, _ := os.Readlink(procPath(pid, "exe"))
	return strings.TrimSuffix(path, " (deleted)")
}

func splitAtNUL(data []byte) []string {
	if len(data) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00")
}

// Kernels built without CONFIG_PROC_CHILDREN have no such file.
var kernelListsChildren = sync.OnceValue(func() bool {
	_, err := readProc(os.Getpid(), "task/"+strconv.Itoa(os.Getpid())+"/children")
	return err == nil
})

func childrenDirectly(pid int) (children []int, known bool) {
	if !kernelListsChildren() {
		return nil, false
	}
	for _, thread := range numberedEntries(procPath(pid, "task")) {
		list, _ := readProc(pid, "task/"+strconv.Itoa(thread)+"/children")
		for field := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(field); err == nil {
				children = append(children, child)
			}
		}
	}
	return children, true
}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	for _, pid := range numberedEntries("/proc") {
		if process, err := Get(pid); err == nil {
			children[process.Parent] = append(children[process.Parent], pid)
		}
	}
	return children
}

func numberedEntries(dir string) []int {
	entries, _ := os.ReadDir(dir)
	var numbers []int
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func procPath(pid int, name string) string {
	return "/proc/" + strconv.Itoa(pid) + "/" + name
}

// readProc takes fewer system calls than os.ReadFile; the bar pays them for every pane.
func readProc(pid int, name string) ([]byte, error) {
	fd, err := syscall.Open(procPath(pid, name), syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err == syscall.ENOENT || err == syscall.ESRCH {
		return nil, ErrGone
	} else if err != nil {
		return nil, fmt.Errorf("reading %s: %w", procPath(pid, name), err)
	}
	defer syscall.Close(fd)
	var data []byte
	var chunk [4096]byte
	for {
		n, err := syscall.Read(fd, chunk[:])
		if err != nil {
			return nil, ErrGone
		}
		data = append(data, chunk[:n]...)
		if n == 0 || name == "stat" {
			return data, nil
		}
	}
}

// Confinement names the namespaces that a process is in, to compare with another's.
func Confinement(pid int) (namespaces string) {
	for _, kind := range []string{"mnt", "net", "pid", "user"} {
		link, err := os.Readlink(procPath(pid, "ns/"+kind))
		if err != nil {
			return ""
		}
		namespaces += link
	}
	return namespaces
}
