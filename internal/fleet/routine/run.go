package routine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/disk"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/proc"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const longestRun = time.Hour

// run is a headless client. It outlives the supervisor, and leaves its result in a file.
type run struct {
	ID     string        `json:"id"`
	Offset int64         `json:"offset"` // in the channel
	Client proc.Identity `json:"client"`
}

func outputPath(a agent.Agent, name string) string {
	return a.Run("routine-" + disk.Key(name) + ".out")
}

// going asks the lock that the client holds through its output, which is there even if its number was never stored.
func (r run) going(a agent.Agent, name string) bool {
	release, err := disk.TryLock(outputPath(a, name))
	if err == nil {
		release()
	}
	return r.Client.Alive() || r.Client.PID == 0 && errors.Is(err, disk.ErrLocked)
}

// limited holds the clients that this process has set a timer for.
var limited sync.Map

// limit ends a run that goes on too long. Unlike a stored deadline, a timer stands still while the machine sleeps, as the run does.
func (r run) limit() {
	if _, set := limited.LoadOrStore(r.Client, true); set {
		return
	}
	time.AfterFunc(longestRun, func() {
		if limited.Delete(r.Client); r.Client.Alive() {
			_ = syscall.Kill(-r.Client.PID, syscall.SIGKILL)
		}
	})
}

func (b *book) start(name, prompt string, ended func()) error {
	e := b.Routines[name]
	e.Since, e.Run = time.Now(), run{ID: inbox.NewID(), Offset: channel.End(b.agent)}
	_ = os.Remove(outputPath(b.agent, name))
	if err := b.put(name, e); err != nil {
		return err
	}
	if err := channel.Append(b.agent, channel.Event{Event: channel.Routine, ID: e.Run.ID, Routine: name}); err != nil {
		return err
	}
	client, err := launch(b.agent, name, prompt)
	if err != nil {
		return b.conclude(name, channel.Failure, "it did not start: "+err.Error())
	}
	process, _ := proc.Get(client.Process.Pid)
	e.Run.Client = process.Identity
	e.Run.limit()
	go func() {
		_ = client.Wait()
		ended()
	}()
	return b.put(name, e)
}

func launch(a agent.Agent, name, prompt string) (*exec.Cmd, error) {
	start, err := rules.Prepare(a, name, "")
	if err != nil {
		return nil, err
	}
	start.Flags = start.Flags.Headless()
	inputPath := outputPath(a, name) + ".in"
	prompt = fmt.Sprintf("%s Routine %q is due. This session is only for it, and your last words are posted as its result.\n%s", transcript.OwnMark, name, prompt)
	if err := disk.WriteCache(inputPath, []byte(prompt)); err != nil {
		return nil, err
	}
	input, err := os.Open(inputPath)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	_ = os.Remove(inputPath)
	output, err := os.OpenFile(outputPath(a, name), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	if err := syscall.Flock(int(output.Fd()), syscall.LOCK_EX); err != nil {
		return nil, err
	}
	client := exec.Command(start.Program[0], start.Command("")[1:]...)
	client.Env = slices.DeleteFunc(start.Environment, func(entry string) bool { return strings.HasPrefix(entry, "TMUX_PANE=") })
	client.Dir, client.Stdin, client.Stdout, client.Stderr = start.Dir, input, output, output
	client.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return client, client.Start()
}

func (b *book) finish(name string) error {
	output, _, _ := disk.Read(outputPath(b.agent, name), 64<<20) // with none, it was cut off
	result, found := claude.ParseResult(output)
	switch {
	case !found:
		said := cmp.Or(words.Clip(words.OneLine(string(output)), 400), "it was killed, or passed the limit of "+words.Span(longestRun))
		return b.conclude(name, channel.Interrupted, "it ended with no result: "+said)
	case result.Failed:
		return b.conclude(name, channel.Failure, result.Text)
	}
	return b.conclude(name, channel.Reply, words.Clip(result.Text, inbox.Limit))
}

func (b *book) conclude(name, kind, text string) error {
	e := b.Routines[name]
	outcome := channel.Event{Event: kind, ID: e.Run.ID, Routine: name, Text: text}
	if err := channel.Conclude(tmux.Server{}, b.agent, e.Run.Offset, outcome); err != nil {
		return err
	}
	// Times that came while it ran are skipped, or a slow routine would never rest.
	if info, err := os.Stat(outputPath(b.agent, name)); err == nil && info.ModTime().After(e.Since) {
		e.Since = info.ModTime()
	}
	_ = os.Remove(outputPath(b.agent, name))
	_ = os.RemoveAll(rules.TempDir(b.agent, name))
	e.Run = run{}
	return b.put(name, e)
}
