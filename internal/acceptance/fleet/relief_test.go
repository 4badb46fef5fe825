package fleet

import (
	"strings"
	"testing"

	"bed-down/internal/fleet/channel"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/script"
)

var bedsDown = `<<bash printf '# Next action\nRESTART-%s\n' NGINX | tee handoff.md>>` + tool("mcp__host__bed_down", map[string]any{})

func TestAgentAtTheCeilingBedsDownInsideItsSandbox(t *testing.T) {
	e := newEstate(t, web)
	e.rules(script.Rule{Match: "Your context is full", Script: bedsDown}, script.Rule{Match: "You are relieving", Script: "<<say carried on>>"})
	e.fleet("wake", web)
	pane := e.pane(web)
	old := pane.Check()
	before, _, _ := proc.Command(pane.Client().PID)
	e.fleet("send", web, "<<bash echo ONLY-IN-$((1+1))>><<tokens 210000>><<say full>>")
	e.Equal("the next message's reply", e.ask(web, "<<say next>>"), "next")
	e.Contains(e.fleet("log", web), "bedded down at 210k tokens", web+": carried on")
	e.Contains(e.lastRequest(), "RESTART-NGINX")
	e.Lacks(e.lastRequest(), "ONLY-IN-2")
	after, _, _ := proc.Command(pane.Client().PID)
	e.Equal("the successor's command", after, before)
	e.Equal("a new session of the same name", pane.Check().SessionID != old.SessionID && pane.Check().Name == web, true)
	e.Contains(e.BedDown("history", web), "RESTART-NGINX")

	e.fleet("grant", web, e.Project)
	e.ask(web, "hello")
	e.Contains(e.lastRequest(), "you may also read", "already begun on this", "RESTART-NGINX")

	for _, wake := range [][]string{{"wake", web, "--resume"}, {"wake", web}} {
		e.await(web, "idle")
		e.fleet("sleep", web)
		e.fleet(wake...)
		e.ask(web, "hello")
		e.Lacks(e.lastRequest(), "RESTART-NGINX")
	}
}

func TestHandoffIsKeptWhenTheSuccessorsFirstTurnFails(t *testing.T) {
	e := newEstate(t, web)
	e.rules(script.Rule{Match: "You are relieving", Script: "<<error>>"})
	e.ask(web, bedsDown)
	e.Contains(e.nth(web, channel.Failure, 1).Text, "API Error", "kept in rules/last-handoff.md")
	e.Contains(e.Read(e.agent(web).Path("rules/last-handoff.md")), "RESTART-NGINX")
}

func TestHandoffOutlivesASuccessorThatDoesNotStart(t *testing.T) {
	e := newEstate(t, web)
	e.fleet("wake", web)
	e.Quirk("crash")
	e.ask(web, bedsDown)
	e.Contains(e.nth(web, channel.Failure, 1).Text, "crashed on purpose")
	e.kill(e.supervisor())
	e.Quirk("")
	e.ask(web, "hello")
	e.Contains(e.FirstRequestWith("You are relieving").Text, "RESTART-NGINX")
}

func TestAgentThatWritesNoHandoffKeepsItsSession(t *testing.T) {
	e := newEstate(t, web)
	e.Set("@bed-down-notify", "cat >>"+e.Path("notified"))
	e.ask(web, "<<tokens 210000>>")
	session := e.pane(web).Check().SessionID
	e.Contains(e.nth(web, channel.Failure, 1).Text, "it did not bed down: it wrote no handoff.md")
	e.Until("a notice", func() bool { return strings.Contains(e.Read(e.Path("notified")), "it did not bed down") })
	e.Equal("reply", e.ask(web, "<<say still here>>"), "still here")
	e.Equal("session", e.pane(web).Check().SessionID, session)
	e.Equal("times asked", strings.Count(e.lastRequest(), "Notice"), 1)
}

func TestUsualReliefsAreRefusedAndThePaneNeverFallsToAShell(t *testing.T) {
	e := newEstate(t, web)
	e.ask(web, "hello")
	pane := e.Pane(e.await(web, "idle").Pane)
	for _, command := range [][]string{{"now", "--force"}, {"successor"}, {"ask"}, {"undo", "--force"}} {
		e.Refused("only the fleet relieves", append(command, "--pane", pane.ID)...)
	}
	e.BedDown("load")
	terminal := e.Attach(200, 40)
	e.Tmux("switch-client", "-t", pane.ID)
	terminal.Press("C-b", "B")
	terminal.Shows("only the fleet relieves")
	e.Tmux("switch-client", "-t", "=main")
	pane.Exit()
	e.Equal("why", e.nth(web, channel.Sleep, 1).Text, "its client exited")
	e.Exits(1, "tmux", "has-session", "-t", "=web-example-com")
}
