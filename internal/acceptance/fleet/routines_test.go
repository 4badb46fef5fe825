package fleet

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
)

const yearly = "0 3 1 1 *"

func (e *estate) routine(name, prompt string) {
	e.Write(e.agent(web).Path(agent.RoutinesDir, name), "---\r\nschedule: "+yearly+"\r\n---\r\n"+prompt)
}

// oversleep has the supervisor come back years after it last looked at a routine.
func (e *estate) oversleep(name string) {
	e.Helper()
	book := e.agent(web).Run("routines.json")
	e.fleet("sync")
	e.Until("the routine to be seen", func() bool { return strings.Contains(e.Read(book), name) })
	e.kill(e.supervisor())
	before, after, _ := strings.Cut(e.Read(book), `"`+name+`"`)
	year := time.Now().Year()
	e.Write(book, before+`"`+name+`"`+strings.Replace(after, fmt.Sprint(`"since": "`, year), fmt.Sprint(`"since": "`, year-4), 1))
	e.fleet("sync")
}

func TestMissedRoutineRunsOnceInItsOwnSession(t *testing.T) {
	e := newEstate(t, web)
	e.sshd(web)
	e.Write(e.agent(web).Path(agent.RoutinesDir, "bad.md"), "---\nschedule: 61 * * * *\n---\nnever")
	e.routine("check.md", onHost("echo at-$WHERE")+tool("mcp__host__bed_down", map[string]any{})+"<<say all well>>")
	e.oversleep("check.md")
	result := e.nth(web, channel.Reply, 1)
	e.Equal("result", result.Routine+": "+result.Text, "check.md: all well")
	e.Contains(e.lastRequest(), "at-"+web, "Your post", "has no successor")
	e.Equal("state", e.member(web).State, "asleep")

	e.Write(e.agent(web).Path(agent.RoutinesDir, "worse.md"), "no header")
	e.fleet("sync")
	e.Equal("the second bad file", e.nth(web, channel.Failure, 2).Routine, "worse.md")
	e.Contains(e.nth(web, channel.Failure, 1).Text, "61")
	e.Equal("runs", len(e.events(web, channel.Routine)), 1)
}

func TestRoutineNeverOverlapsItselfAndOutlivesTheSupervisor(t *testing.T) {
	e := newEstate(t, web)
	directive, reached, open := e.gate(web)
	e.routine("a-slow.md", directive+"<<say slow is done>>")
	e.oversleep("a-slow.md")
	reached()
	e.Contains(e.exits(3, "remove", web), "routines is running")
	e.oversleep("a-slow.md")
	e.Equal("the agent answers meanwhile", e.ask(web, "<<say here>>"), "here")
	open()
	e.Equal("result", e.nth(web, channel.Reply, 2).Text, "slow is done")
	e.Equal("runs", e.Read(e.agent(web).Path("reached")), "x\n")
}

func TestRoutineIsConfinedLikeItsAgent(t *testing.T) {
	e := newRealEstate(t, web, db)
	e.Write(e.agent(db).Path(agent.ContextFile), "SIBLING-NOTES")
	e.Must(os.WriteFile(e.agent(web).Path("own"), []byte("OWN-FILE"), 0o600))
	e.routine("look.md", "<<bash cat own ../"+db+"/context.md>>")
	e.oversleep("look.md")
	e.nth(web, channel.Reply, 1)
	e.Contains(e.lastRequest(), "OWN-FILE")
	e.Lacks(e.lastRequest(), "SIBLING-NOTES")
	e.shell(web, "git init .")
	e.Exits(1, "test", "-e", e.agent(web).Path(".git/HEAD"))
}
