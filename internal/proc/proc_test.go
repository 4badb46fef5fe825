package proc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"bed-down/internal/poll"
)

func TestAChildWithAnAwkwardName(t *testing.T) {
	program := filepath.Join(t.TempDir(), "a) Z (b")
	if err := os.Symlink("/bin/sh", program); err != nil {
		t.Fatal(err)
	}
	child := exec.Command(program, "-c", "read line", "", "two words")
	child.Env = []string{"NAME=a=b", "NAMES=other"}
	stdin, _ := child.StdinPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	pid := child.Process.Pid
	process, err := Get(pid)
	var arguments []string
	var environment Environment
	poll.Until(5e9, func() bool {
		arguments, environment, _ = Command(pid)
		return len(arguments) > 0 && len(environment) > 0
	})
	if err != nil || process.Parent != os.Getpid() || !slices.Equal(arguments, child.Args) || environment.Get("NAME") != "a=b" {
		t.Errorf("got %+v, %v, %q, %q", process, err, arguments, environment)
	}
	if !slices.Contains((&Tree{}).Children(os.Getpid()), pid) || !slices.Contains(childrenByParent()[os.Getpid()], pid) {
		t.Error("it is not among this process's children")
	}
	if !Descends(pid, os.Getppid()) || Descends(os.Getpid(), pid) || (Identity{pid, "another start"}).Alive() {
		t.Error("ancestry or identity is wrong")
	}
	_ = stdin.Close()
	if !poll.Until(5e9, func() bool { return !process.Alive() }) {
		t.Error("a zombie counts as alive")
	}
	_ = child.Wait()
}

const procArgs = "\x02\x00\x00\x00/bin/claude\x00\x00\x00claude\x00-c\x00HOME=/h\x00A=1\x00\x00apple=x\x00"

func TestParseProcArgs(t *testing.T) {
	if got := fmt.Sprintln(parseProcArgs([]byte(procArgs))); got != "/bin/claude [claude -c] [HOME=/h A=1]\n" {
		t.Fatal(got)
	}
}

func FuzzParseProcArgs(f *testing.F) {
	f.Add([]byte(procArgs))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, _, environment := parseProcArgs(data); slices.Contains(environment, "") {
			t.Fatalf("%q", environment)
		}
	})
}
