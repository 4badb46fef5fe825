package claude

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	"bed-down/internal/words"
)

// ErrNoSandboxProgram reports a program that the sandbox needs.
var ErrNoSandboxProgram = errors.New("is not installed; the fleet needs bubblewrap and socat")

// CheckSandbox goes further than the client, which looks for the programs but does not try them.
func CheckSandbox() error {
	if runtime.GOOS != "linux" {
		return nil
	}
	for _, program := range []string{"bwrap", "socat"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s %w", program, ErrNoSandboxProgram)
		}
	}
	if output, err := exec.Command("bwrap", "--unshare-net", "--unshare-pid", "--ro-bind", "/", "/", "/bin/sh", "-c", ":").CombinedOutput(); err != nil {
		return fmt.Errorf("%s (%w)", words.OneLine(string(output)), err)
	}
	return nil
}
