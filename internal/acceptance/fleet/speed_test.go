package fleet

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"bed-down/internal/claude"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/resident"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/world"
)

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// BenchmarkGrowth reports how many times longer a command takes for ten times the agents.
func BenchmarkGrowth(b *testing.B) {
	var fleets []*estate
	for _, size := range []int{164, 1640} {
		names := hostNames(size)
		e := settle(world.Bare, b, names...)
		for _, name := range names {
			e.Write(channel.Path(e.agent(name)), strings.Repeat(`{"version":1,"time":"2026-01-02T03:04:05Z","event":"reply","id":"a","text":"all is well"}`+"\n", 50))
		}
		e.Equal("processes of a sleeping fleet", e.Processes(), []int{e.supervisor()})
		e.kill(e.supervisor())
		fleets = append(fleets, e)
	}
	for _, command := range []string{"list", "stats"} {
		b.Run(command, func(b *testing.B) {
			var small, large float64
			for b.Loop() {
				small += timed(func() { fleets[0].fleet(command, "--json") })
				large += timed(func() { fleets[1].fleet(command, "--json") })
			}
			b.ReportMetric(large/small, "x-for-10x-agents")
			b.ReportMetric(1000*small/float64(b.N), "ms-at-164")
		})
	}
}

// BenchmarkWake compares a wake with the same client started by tmux alone, each until it is at its prompt with its tools.
func BenchmarkWake(b *testing.B) {
	e := settle(world.New, b, append(hostNames(163), web)...)
	e.RealOnly()
	e.fleet("wake", web)
	command, _, err := proc.Command(e.pane(web).Client().PID)
	e.Must(err)
	e.fleet("sleep", web)
	var alone, woken float64
	for b.Loop() {
		var client proc.Process
		alone += timed(func() {
			start := []string{"new-session", "-d", "-P", "-F", "#{pane_pid}", "-s", "alone", "-x", "160", "-y", "48", "-c", e.agent(web).Path(), "--"}
			pid, _ := strconv.Atoi(e.Tmux(append(start, command...)...))
			for client, _ = proc.Get(pid); client.Alive(); time.Sleep(5 * time.Millisecond) {
				entry, _ := e.Config().Entry(pid)
				if _, err := os.Stat(resident.ToolsMark(e.agent(web), pid)); err == nil && entry.Status == claude.StatusIdle {
					return
				}
			}
			b.Fatal("the client did not start")
		})
		e.Tmux("kill-session", "-t", "=alone")
		e.Until("the client to go", func() bool { return !client.Alive() })
		woken += timed(func() { e.fleet("wake", web) })
		e.fleet("sleep", web)
	}
	b.ReportMetric(woken/alone, "wake/client")
	b.ReportMetric(1000*alone/float64(b.N), "ms-client")
}
