package claude

import (
	"context"
	"os/exec"
	"slices"
	"time"

	"bed-down/internal/proc"
)

// StopJob asks the client to end a background worker, which outlives its pane.
// The conversation is kept. The caller must see for itself that the worker went.
func StopJob(program []string, environment proc.Environment, jobID string) {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	stop := exec.CommandContext(ctx, program[0], slices.Concat(program[1:], []string{"stop", jobID})...)
	stop.Env = WithoutSessionMarks(environment)
	_ = stop.Run()
}
