// Command peak runs its arguments and prints their peak memory in bytes.
// A child starts out with its parent's peak, so a large test process cannot measure this itself.
package main

import (
	"os"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	pid, err := syscall.ForkExec(os.Args[1], os.Args[1:], &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 2, 2}})
	var usage syscall.Rusage
	if err == nil {
		_, err = syscall.Wait4(pid, nil, 0, &usage)
	}
	if err != nil {
		panic(err)
	}
	if runtime.GOOS == "linux" {
		usage.Maxrss *= 1024
	}
	_, _ = os.Stdout.WriteString(strconv.FormatInt(usage.Maxrss, 10))
}
