package relief

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/poll"
	"bed-down/internal/seat"
)

// A berth is the pane's process during and after a relief: a plain sh that
// fetches a script through a private pipe, runs the client, and then becomes
// the user's shell. No bed-down process stays behind, so none can take the
// pane down with it, and the environment touches neither disk nor command line.
type berth struct {
	command []string
	script  string
	pipe    string
}

const (
	berthName = "bed-down-berth"
	// $1 is bed-down, $2 the record, $3 the process that holds the script; the rest is the shell.
	berthBoot = `bd_script=$("$1" berth "$2" --from "$3") && eval "$bd_script" || ` +
		`echo 'bed-down: nothing was started. To bring the old session back: bed-down undo'; shift 3; exec "$@"`
	berthBootWords = 7 // before the shell's

	pipeName  = "launch.pipe"
	scriptEnd = "\ntrue # end\n"
)

func (p *Plan) newBerth(record *seat.Record, prompt string, fallbacks []claude.Launch) (*berth, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	boot := []string{"/bin/sh", "-c", berthBoot, berthName, self, record.Dir, strconv.Itoa(os.Getpid())}
	b := &berth{
		command: slices.Concat(boot, shellAfter(p.Pane.PID, p.environment)),
		script:  p.berthScript(prompt, fallbacks) + scriptEnd,
		pipe:    record.Path(pipeName),
	}
	if err := syscall.Mkfifo(b.pipe, 0o600); err != nil {
		return nil, fmt.Errorf("making the pipe %s: %w", b.pipe, err)
	}
	return b, nil
}

// handOver gives the waiting pane its script.
func (b *berth) handOver(record *seat.Record) error {
	const patience = 10 * time.Second
	var pipe *os.File
	var err error
	poll.Until(patience, func() bool {
		pipe, err = os.OpenFile(b.pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		return !errors.Is(err, syscall.ENXIO) // nobody is reading yet
	})
	if err != nil {
		return fmt.Errorf("the pane did not ask for its command: %w", err)
	}
	defer pipe.Close()
	if err := record.Update(func(r *seat.Record) { r.Stage = seat.Starting }); err != nil {
		return err
	}
	crashPoint("starting")
	_ = pipe.SetWriteDeadline(time.Now().Add(patience))
	_, err = pipe.WriteString(b.script)
	return err
}

func (b *berth) close() {
	_ = os.Remove(b.pipe)
}
