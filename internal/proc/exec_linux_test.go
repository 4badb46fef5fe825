package proc

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"testing"
)

const execsLeft = "PROC_TEST_EXECS_LEFT"

func init() {
	left, err := strconv.Atoi(os.Getenv(execsLeft))
	if err != nil {
		return
	}
	if left == 0 {
		os.Stdout.Close()
		_, _ = os.Stdin.Read(make([]byte, 1))
		os.Exit(0)
	}
	runtime.LockOSThread() // so that the exec comes from another thread
	go func() { _ = syscall.Exec(os.Args[0], os.Args, []string{execsLeft + "=" + strconv.Itoa(left-1)}) }()
	select {}
}

func TestAProcessIsAliveWhileOneOfItsThreadsExecs(t *testing.T) {
	child := exec.Command(os.Args[0])
	child.Env = []string{execsLeft + "=200"}
	input, _ := child.StdinPipe()
	output, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = input.Close(), child.Wait() }()
	done := make(chan struct{})
	go func() {
		_, _ = output.Read(make([]byte, 1))
		close(done)
	}()
	for process, _ := Get(child.Process.Pid); process.Alive(); {
		select {
		case <-done:
			return
		default:
		}
	}
	t.Fatal("it was taken for gone")
}
