package claude

import (
	"slices"
	"strconv"
	"strings"

	"bed-down/internal/proc"
)

// Caller returns the process number and session id that a client gives its
// commands and hooks. Both are zero outside a session.
func Caller(environment proc.Environment) (pid int, sessionID string) {
	pid, _ = strconv.Atoi(environment.Get("CLAUDE_PID"))
	return pid, environment.Get("CLAUDE_CODE_SESSION_ID")
}

// WithoutSessionMarks removes what a client sets for its own children. A new
// client that inherited these would keep no transcript and no registry entry.
func WithoutSessionMarks(environment proc.Environment) proc.Environment {
	marks := []string{
		"CLAUDECODE", "CLAUDE_PID", "CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_ENTRYPOINT",
		"CLAUDE_CODE_MESSAGING_SOCKET", "CLAUDE_CODE_MESSAGING_TOKEN", "CLAUDE_CODE_CHILD_NOTES_DIR",
		"CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_CODE_EXECPATH",
	}
	return slices.DeleteFunc(slices.Clone(environment), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(marks, name)
	})
}
