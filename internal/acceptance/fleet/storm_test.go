package fleet

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/script"
	"bed-down/internal/testkit/world"
	"bed-down/tmux"
)

func hostNames(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("host%04d.example.com", i)
	}
	return names
}

// It does not run in parallel, since it would starve the other tests.
func TestEveryMessageHasOneOutcomeInOrderThroughRandomKills(t *testing.T) {
	const agents, residents, senders, each = 164, 21, 8, 125
	if world.Real() {
		t.Skip("needs the stand-in")
	}
	names := hostNames(agents)
	e := settle(world.New, t, names...)
	e.set(func(s *agent.Settings) { s.MaxResidents = residents })
	e.rules(script.Rule{Match: `Resuming (\w+)`, Script: "<<say resumed $1>>"})
	var sent sync.Map // id to text
	var sending sync.WaitGroup
	var finished atomic.Int32
	for sender := range senders {
		sending.Go(func() {
			defer finished.Add(1)
			for i := range each {
				name, token := names[(sender*each+i)%agents], fmt.Sprintf("token-%d-%d.", sender, i)
				result := e.Run("bed-down", "fleet", "send", name, fmt.Sprintf("<<slow %d>><<say %s>>", rand.IntN(150), token))
				if _, again := sent.LoadOrStore(name+strings.TrimSpace(result.Stdout), token); result.Code != 0 || again {
					t.Errorf("sending %s: %+v", token, result)
				}
			}
		})
	}
	server := e.Tmux("display-message", "-p", "#{pid}")
	kills, most, drained := e.killAtRandom(func() bool { return finished.Load() == senders })
	if sending.Wait(); !drained {
		t.Fatalf("the queues stopped moving:\n%s", e.fleet("list"))
	}
	e.Equal("the tmux server", e.Tmux("display-message", "-p", "#{pid}"), server)
	e.Equal("the most residents at once", most, residents)

	outcomes := map[string]int{}
	for _, name := range names {
		var asked, ended []string
		runs := e.timesRun(name)
		for _, event := range e.events(name, channel.Message, channel.Reply, channel.Interrupted, channel.Failure) {
			token, _ := sent.Load(name + event.ID)
			switch {
			case event.Event == channel.Message:
				asked = append(asked, event.ID)
			case !event.IsOutcome():
			case event.Event == channel.Interrupted && runs[event.ID] <= 1:
				ended, outcomes["interrupted"] = append(ended, event.ID), outcomes["interrupted"]+1
			case event.Event == channel.Reply && runs[event.ID] == 1 && (event.Text == token || event.Text == "resumed "+event.ID):
				ended, outcomes[event.Text[:5]] = append(ended, event.ID), outcomes[event.Text[:5]]+1
			default:
				t.Errorf("%s: %+v after %d runs of %v", name, event, runs[event.ID], token)
				t.Log(e.Read(channel.Path(e.agent(name))), e.transcripts(name))
			}
		}
		e.Equal(name+"'s outcomes", ended, asked)
	}
	e.Equal("outcomes", outcomes["token"]+outcomes["resum"]+outcomes["interrupted"], senders*each)
	t.Logf("%d answered, %d answered after a resume, %d interrupted; killed %v", outcomes["token"], outcomes["resum"], outcomes["interrupted"], kills)
	if kills["supervisor"] == 0 || kills["agent"] == 0 || outcomes["token"] < senders*each/2 {
		t.Error("that proves too little")
	}
}

// killAtRandom goes on until all is sent and every queue is empty, or until they have stopped moving.
func (e *estate) killAtRandom(allSent func() bool) (kills map[string]int, mostResidents int, drained bool) {
	kills = map[string]int{}
	for queued, moved := 0, time.Now(); time.Since(moved) < 2*world.Patience; {
		done, now, panes := allSent(), 0, []string{}
		for _, member := range (fleet.Fleet{Root: e.root}).List() {
			if now += member.Queue; member.State == "busy" {
				panes = append(panes, member.Pane)
			}
		}
		if done && now == 0 {
			return kills, mostResidents, true
		} else if now != queued {
			queued, moved = now, time.Now()
		}
		listed := strings.Fields(e.Run("tmux", "list-panes", "-a", "-f", "#{@bed_down_agent}", "-F", "#{pane_id},#{pane_pid}").Stdout)
		var alive []tmux.Pane
		for _, fields := range listed {
			id, number, _ := strings.Cut(fields, ",")
			pid, _ := strconv.Atoi(number)
			if _, err := proc.Get(pid); err == nil {
				alive = append(alive, tmux.Pane{ID: id, PID: pid})
			}
		}
		mostResidents = max(mostResidents, len(alive))
		if pid, running := e.root.Supervisor(); running && rand.IntN(5) == 0 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			kills["supervisor"]++
			poll.Until(time.Second, func() bool { now, _ := e.root.Supervisor(); return now != pid })
			e.fleet("sync") // as a service manager would
		} else if len(alive) > 0 {
			victim := alive[rand.IntN(len(alive))]
			if (slices.Contains(panes, victim.ID) || rand.IntN(2) == 0) && syscall.Kill(victim.PID, syscall.SIGKILL) == nil {
				kills["agent"]++
				poll.Until(time.Second, func() bool { _, err := proc.Get(victim.PID); return err != nil })
			}
		}
		time.Sleep(time.Duration(rand.IntN(800)) * time.Millisecond) // the moment of the next kill
	}
	return kills, mostResidents, false
}

// timesRun counts, by id, how often the agent's clients were given each message. Another agent may have the same id.
func (e *estate) timesRun(name string) map[string]int {
	given := regexp.MustCompile(`"content":"\[bed-down\] Message (\w+)`)
	runs := map[string]int{}
	for _, match := range given.FindAllStringSubmatch(e.transcripts(name), -1) {
		runs[match[1]]++
	}
	return runs
}

func (e *estate) transcripts(name string) (text string) {
	paths, _ := filepath.Glob(e.Config().Transcript(e.agent(name).Path(), "*"))
	for _, path := range paths {
		text += e.Read(path)
	}
	return text
}
