package acceptance

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestAnIdleTickOpensNoTranscript(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	path := pane.Fill(100000).Transcript
	watch, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	w.Must(err)
	defer func() { _ = unix.Close(watch) }()
	_, err = unix.InotifyAddWatch(watch, path, unix.IN_OPEN)
	w.Must(err)
	tickOpensIt := func() bool {
		w.BedDown("tick")
		n, _ := unix.Read(watch, make([]byte, 4096))
		return n > 0
	}
	w.Equal("the first tick opens it", tickOpensIt(), true)
	w.Until("the file to be old enough to trust", func() bool { return !tickOpensIt() })
	for range 5 {
		w.Equal("an idle tick opens it", tickOpensIt(), false)
	}
}
