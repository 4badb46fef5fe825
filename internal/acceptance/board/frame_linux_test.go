package board

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bed-down/internal/testkit/world"
)

// BenchmarkFirstFrame times bed-down board from its start until its last line
// reaches a terminal, against a bare tmux list-panes -a on the same 160 sessions.
func BenchmarkFirstFrame(b *testing.B) {
	const sessions = 160
	w := world.New(b)
	w.StandInOnly()
	for i := range sessions {
		w.Tmux("new-window", "-d", "-c", w.Project, "claude", "-n", fmt.Sprint("s", i), "--", fmt.Sprintf("<<tokens %d>>", 20000+i*1200))
	}
	w.Until("every reply", func() bool {
		return strings.Count(w.Run("bed-down", "board", "--json").Stdout, `"measured"`) == sessions
	})
	bare := func(program string, arguments ...string) *exec.Cmd {
		command := exec.Command(program, arguments...)
		command.Env = w.Env
		return command
	}
	compare := func(b *testing.B) {
		var listing, frame time.Duration
		for b.Loop() {
			began := time.Now()
			_, err := bare(w.Path("bin/tmux"), "list-panes", "-a").Output()
			w.Must(err)
			listing += time.Since(began)
			frame += untilDrawn(w, bare(world.Program("bed-down"), "board"), "160 sessions", "close")
		}
		b.ReportMetric(float64(frame.Nanoseconds())/float64(b.N), "ns/op")
		b.ReportMetric(float64(frame)/float64(listing), "x-list-panes")
	}
	b.Run("without the bar's cache", compare)
	w.BedDown("tick")
	b.Run("with the bar running", compare)
}

func untilDrawn(w *world.World, command *exec.Cmd, parts ...string) time.Duration {
	outside, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	w.Must(err)
	defer outside.Close()
	fd := int(outside.Fd())
	w.Must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	w.Must(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 46, Col: 148}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	w.Must(err)
	inside, err := os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0)
	w.Must(err)
	command.Stdin, command.Stdout, command.Stderr = inside, inside, inside
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}

	began := time.Now()
	w.Must(command.Start())
	_ = inside.Close()
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()
	var drawn []byte
	buffer := make([]byte, 64<<10)
	for _, part := range parts {
		for !bytes.Contains(drawn, []byte(part)) {
			n, err := outside.Read(buffer)
			w.Must(err)
			drawn = append(drawn, buffer[:n]...)
		}
	}
	return time.Since(began)
}

// BenchmarkStartOfViewer shows what linking Glamour would add to the board's start.
func BenchmarkStartOfViewer(b *testing.B) {
	w := world.Bare(b)
	spent := map[string]time.Duration{}
	for b.Loop() {
		for _, program := range []string{"bed-down-board", "bed-down-view"} {
			began := time.Now()
			w.Exits(0, program, "--help")
			spent[program] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent["bed-down-view"])/float64(spent["bed-down-board"]), "x-board")
}
