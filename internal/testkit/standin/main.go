// Command standin behaves as Claude Code does from outside, with no model and no account.
// Tests and the demo install it as "claude". Package script says how its turns go.
package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bed-down/internal/claude"
)

// Variables that tests steer the stand-in with.
const (
	rulesVariable    = "STANDIN_RULES"
	requestsVariable = "STANDIN_REQUESTS"
	// A file that holds a way to misbehave at the next start: crash, hang, dialog or no-registry.
	quirkVariable = "STANDIN_QUIRK"
)

type object = map[string]any

// client is the whole pretend session. Its lock is held except while it waits.
type client struct {
	sync.Mutex
	flags  claude.Flags
	config string
	dir    string
	quirk  string

	id, name, model, mode string
	started               time.Time
	status                string
	statusSince           time.Time
	tokens                int64
	conversation          []string
	queue                 []input
	result                object // of the last turn
	turning               bool
	commands, subagents   int // running in the background

	servers func() map[string]*mcp.ClientSession

	shown        []string
	draft, stash string
	answer       chan bool // set while a dialog is up
}

func main() {
	flags, rest := claude.ParseFlags(os.Args[1:], "")
	if flags.Has("--version") {
		fmt.Println("2.1.328 (stand-in for Claude Code)")
		return
	}
	if at := slices.IndexFunc(flags, func(f claude.Flag) bool { return strings.HasPrefix(f.Name(), "--no-such") }); at >= 0 {
		die("error: unknown option '%s'", flags[at].Name())
	}
	dir, _ := os.Getwd()
	quirk, _ := os.ReadFile(os.Getenv(quirkVariable))
	c := &client{
		flags: flags, config: string(claude.ConfigOf(os.Environ())), dir: dir, quirk: strings.TrimSpace(string(quirk)),
		id: cmp.Or(flags.Value("--session-id"), newID()), started: time.Now(),
		model: cmp.Or(flags.Value("--model"), "stand-in"), mode: cmp.Or(string(flags.Mode()), "default"),
	}
	c.misbehave()
	c.Lock()
	source := "startup"
	if id := flags.Value("--resume"); id != "" {
		if source = "resume"; !c.resume(id) {
			die("No conversation found with session ID: %s", id)
		}
	}
	c.claimName(cmp.Or(flags.Value("--name"), c.name, filepath.Base(dir)+"-"+c.id[:2]))
	go c.exitOnSignal()
	if !flags.Has("--restricted") {
		go c.listen()
	}
	c.servers = sync.OnceValue(c.connectServers)
	go c.servers()
	c.setStatus("idle")
	c.runHooks("SessionStart", object{"source": source})
	if len(rest) == 0 && flags.Has("--print") {
		piped, _ := io.ReadAll(os.Stdin)
		rest = []string{string(piped)}
	}
	if len(rest) > 0 {
		c.submit(input{text: rest[0], origin: "human"})
	}
	c.Unlock()
	if flags.Has("--print") {
		c.exitAfterTurn()
	}
	c.readKeys()
}

func (c *client) misbehave() {
	if c.flags.Has("--resume") {
		return
	}
	switch c.quirk {
	case "crash":
		die("the stand-in crashed on purpose")
	case "hang":
		time.Sleep(time.Hour)
	case "dialog":
		fmt.Println("Do you trust this folder?\nEnter to confirm · Esc to cancel")
		_, _ = os.Stdin.Read(make([]byte, 1))
	}
}

func (c *client) exitOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGTERM)
	<-signals
	c.Lock()
	c.exit(129)
}

func (c *client) exitAfterTurn() {
	for ; ; time.Sleep(10 * time.Millisecond) {
		if c.Lock(); !c.turning {
			if c.flags.Value("--output-format") == "json" {
				_ = json.NewEncoder(os.Stdout).Encode(c.result)
			}
			c.exit(0)
		}
		c.Unlock()
	}
}

func (c *client) exit(status int) {
	_ = os.Remove(claude.Config(c.config).EntryPath(os.Getpid()))
	_ = os.Remove(socketPath())
	restoreTerminal()
	os.Exit(status)
}

// unlocked lets keys and messages in while the client waits.
func (c *client) unlocked(wait func()) {
	c.Unlock()
	defer c.Lock()
	wait()
}

// childEnvironment is what the real client gives its commands and hooks.
func (c *client) childEnvironment() []string {
	return append(os.Environ(), "CLAUDECODE=1", "CLAUDE_CODE_CHILD_SESSION=1",
		"CLAUDE_PID="+strconv.Itoa(os.Getpid()), "CLAUDE_CODE_SESSION_ID="+c.id)
}

func newID() string {
	id := make([]byte, 16)
	_, _ = rand.Read(id)
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

func die(format string, arguments ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", arguments...)
	os.Exit(1)
}
