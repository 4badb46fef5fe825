// Package bench times whole processes in interleaved pairs and reports ratios. Run it with make bench.
package bench

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"bed-down/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

var buildHelpers = sync.OnceValue(func() error {
	if err := world.Build(world.Program("peak"), "./internal/testkit/peak"); err != nil {
		return err
	}
	return world.Build(world.Program("empty"), "-ldflags=-s -w", "./internal/testkit/empty")
})

// program is a process to time.
type program struct {
	words       []string // the first is an absolute path, so that no search is timed
	environment []string
	input       string
	// prints must be in its output: a tool that fails fast must not win.
	prints string
}

func bedDown(prints string, arguments ...string) program {
	return program{words: append([]string{world.Program("bed-down")}, arguments...), prints: prints}
}

func empty(w *world.World) program {
	w.Must(buildHelpers())
	return program{words: []string{world.Program("empty")}}
}

// runner starts programs with files for input and output, since pipes would add the same cost to both sides of a ratio.
func (p program) runner(w *world.World) func() time.Duration {
	stdin, err := os.CreateTemp(w.Path("tmp"), "in")
	w.Must(err)
	stdout, err := os.CreateTemp(w.Path("tmp"), "out")
	w.Must(err)
	_, err = stdin.WriteString(p.input)
	w.Must(err)
	return func() time.Duration {
		_, _ = stdin.Seek(0, 0)
		_, _ = stdout.Seek(0, 0)
		w.Must(stdout.Truncate(0))
		command := &exec.Cmd{
			Path: p.words[0], Args: p.words, Env: slices.Concat(w.Env, p.environment), Stdin: stdin, Stdout: stdout, Stderr: stdout,
		}
		started := time.Now()
		err := command.Run()
		took := time.Since(started)
		if output := w.Read(stdout.Name()); err != nil || !strings.Contains(output, p.prints) {
			w.Fatalf("%q gave %v and %q, want %q", p.words, err, output, p.prints)
		}
		return took
	}
}

// compare reports the median, over pairs run in alternating order, of subject's time divided by baseline's.
func compare(b *testing.B, w *world.World, unit string, subject, baseline program) {
	b.Helper()
	runSubject, runBaseline := subject.runner(w), baseline.runner(w)
	runSubject() // the first look may fill a cache
	runBaseline()
	var ratios []float64
	for b.Loop() {
		var mine, theirs time.Duration
		if len(ratios)%2 == 0 {
			mine, theirs = runSubject(), runBaseline()
		} else {
			theirs, mine = runBaseline(), runSubject()
		}
		ratios = append(ratios, float64(mine)/float64(theirs))
	}
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op") // the time of a pair means nothing
	b.ReportMetric(ratios[len(ratios)/2], unit)
}

func reportPeak(b *testing.B, w *world.World, p program) {
	b.Helper()
	w.Must(buildHelpers())
	bytes, err := strconv.ParseFloat(w.Run(slices.Concat(p.environment, []string{"peak"}, p.words)...).Stdout, 64)
	w.Must(err)
	b.ReportMetric(bytes/1e6, "MB-peak")
}
