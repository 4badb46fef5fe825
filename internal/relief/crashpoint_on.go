//go:build crashpoints

package relief

import (
	"os"
	"syscall"
)

func crashPoint(step string) {
	if os.Getenv("BED_DOWN_CRASH_AT") == step {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
}
