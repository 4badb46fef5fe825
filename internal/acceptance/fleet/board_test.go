package fleet

import (
	"os"
	"strings"
	"testing"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/testkit/world"
)

func (e *estate) openBoard() *world.Terminal {
	e.Helper()
	e.Tmux("set-environment", "-g", "BED_DOWN_FLEET", string(e.root))
	e.BedDown("load")
	terminal := e.Attach(80, 24)
	terminal.Press("C-b", "A")
	terminal.Shows("tab: fleet")
	terminal.Press("Tab")
	terminal.Shows("▌" + db)
	return terminal
}

func TestBoardSendsWakesSleepsAndAttaches(t *testing.T) {
	e := newEstate(t, web, db)
	terminal := e.openBoard()
	terminal.Press("j", "s", "quiz w; <<say all is well>>", "Enter")
	terminal.Shows(web + ": all is well")
	terminal.Shows("▌" + web)
	terminal.Shows("2 agents, 1 awake")
	e.Equal("message", e.nth(web, channel.Message, 1).Text, "quiz w; <<say all is well>>")

	terminal.Press("s", "never mind", "Escape")
	terminal.Shows("s send")
	e.await(web, "idle")
	terminal.Press("z")
	terminal.Shows("Put " + web + " to sleep?")
	terminal.Press("y")
	terminal.Shows(web + " is asleep")
	terminal.Shows("0 awake")
	e.Equal("messages", len(e.events(web, channel.Message)), 1)
	terminal.Press("w")
	terminal.Shows(web + " is awake")
	terminal.Shows("1 awake")

	terminal.Press("j", "Enter")
	e.Until("the client to be at the other agent", func() bool { return e.Tmux("list-clients", "-F", "#{session_name}") == e.agent(db).Session() })
}

func TestBoardScrollsAChannelAndKeepsALineThatWasNotSent(t *testing.T) {
	e := newEstate(t, web, db)
	a := e.agent(db)
	e.Must(channel.Append(a, channel.Event{Event: channel.Reply, ID: "a", Text: "FIRST\x1b]2;title\a\n" + strings.Repeat("more\n", 25) + "LAST"}))
	terminal := e.openBoard()
	e.Lacks(terminal.Shows("LAST"), "FIRST")
	terminal.Press("v")
	terminal.Shows("rows 1-1 of 2")
	terminal.Press("[")
	e.Lacks(terminal.Shows("FIRST"), "LAST")
	terminal.Press("]")
	terminal.Shows("LAST")

	blocked := a.Path(agent.InboxDir, "queued")
	e.Write(blocked, "")
	terminal.Press("s", "<<say kept>>", "Enter")
	terminal.Shows("the message was not sent")
	e.Must(os.Remove(blocked))
	terminal.Press("s", "Enter")
	terminal.Shows(db + ": kept")
}

func TestDoctorChecksTheSandboxAndTheSupervisor(t *testing.T) {
	e := newEstate(t, web)
	e.Set("status-right", "#{bed_down}")
	e.BedDown("load")
	e.ask(web, "hello")
	e.Contains(e.BedDown("doctor"), "sandbox      it starts", "supervisor   process")
	e.kill(e.supervisor())
	e.Contains(e.BedDown("doctor"), "the next message starts it")
	e.Write(e.agent(web).Path("routines/daily.md"), "---\nschedule: @daily\n---\nLook.")
	e.Write(e.Path("bin/bwrap"), "#!/bin/sh\necho 'No permissions'; exit 1\n")
	e.Contains(e.Exits(1, "bed-down", "doctor"), "no agent can start: No permissions", "routines and queued messages wait")
}

func TestAgentsNamesAreCompleted(t *testing.T) {
	e := newEstate(t, web, db)
	e.Equal("offers", strings.Fields(e.BedDown("__complete", "fleet", "send", "w")), []string{web})
}
