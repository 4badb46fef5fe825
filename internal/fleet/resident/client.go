package resident

import (
	"os"
	"strconv"
	"syscall"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/poll"
)

// BecomeClient runs in the agent's pane, and turns this process into its client.
func BecomeClient(a agent.Agent) error {
	k, err := load(a) // whoever opened the pane may still hold the lock
	if err != nil {
		return err
	}
	if k.Succession != nil && k.Pane != nil && k.Pane.Process.PID != os.Getpid() {
		// The predecessor holds the agent's name until it has gone.
		poll.Until(15*time.Second, func() bool { return !k.running() })
	}
	handoff, err := k.handoff()
	if err != nil {
		return err
	}
	start, err := rules.Prepare(a, "", handoff)
	if err != nil {
		return err
	}
	if start.Flags = start.Flags.With(claude.Flag{"-n", a.Name}); k.Resume != "" {
		start.Flags = start.Flags.With(claude.Flag{"--resume", k.Resume})
	}
	if err := os.Chdir(start.Dir); err != nil {
		return err
	}
	return syscall.Exec(start.Program[0], start.Command(""), start.Environment)
}

// Receipt runs as the client's hook, before the model sees a prompt. The
// transcript lags, so without this a crash could hide that a message had begun.
func Receipt(a agent.Agent, payload []byte) error {
	k, err := load(a)
	if err != nil || k.Turn == nil || !k.Turn.isIn(claude.PromptOf(payload)) {
		return err
	}
	return inbox.Receive(a, k.Turn.ID)
}

const connectedDir = "connected"

// ToolsMark is the file that the MCP server makes once a client has asked for its tools.
// The client shows its prompt before that, and a message sent then would find no way to the host.
func ToolsMark(a agent.Agent, client int) string {
	return a.Run(connectedDir, strconv.Itoa(client))
}

func hasTools(a agent.Agent, client int) bool {
	_, err := os.Stat(ToolsMark(a, client))
	return err == nil
}
