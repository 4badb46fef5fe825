package fleet

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/home"
	"bed-down/internal/testkit/world"
)

func TestRootWithAnOddNameAndAnAgentThatWanders(t *testing.T) {
	e := newEstate(t)
	e.root = home.Root(e.Path("home/Bob's fleet (#1) é"))
	e.Env = append(e.Env, home.Variable+"=~/Bob's fleet (#1) é")
	e.fleet("add", web)
	e.ask(web, "<<bash cd utilities; touch here>>")
	e.Exits(0, "test", "-e", e.agent(web).Path("utilities/here"))
	e.Equal("reply to an attached message", e.ask(web, "two\nlines <<say both>>"), "both")
	if world.Real() {
		e.Contains(e.shell(web, "touch rules/x"), "Read-only")
	}
}

func TestSignInFromTheUsersSettingsReachesTheAgentAndIsNotStored(t *testing.T) {
	e := newRealEstate(t, web)
	e.Write(e.Path("bin/key"), "#!/bin/sh\necho "+world.Key+"; touch "+e.Path("helped")+"\n")
	url := e.Tmux("show-environment", "-g", "ANTHROPIC_BASE_URL")
	e.Tmux("set-environment", "-gu", "ANTHROPIC_BASE_URL", ";", "set-environment", "-gu", "ANTHROPIC_API_KEY")
	e.WriteJSON(e.Path("home/.claude/settings.json"), map[string]any{"apiKeyHelper": e.Path("bin/key"), "env": map[string]string{
		"ANTHROPIC_BASE_URL": strings.TrimPrefix(url, "ANTHROPIC_BASE_URL="), "AWS_SECRET_ACCESS_KEY": "PROVIDER-SECRET", "AWS_REGION": "PROVIDER-REGION",
	}})
	printed := e.shell(web, "env")
	e.Contains(printed, "PROVIDER-REGION")
	e.Lacks(printed, "PROVIDER-SECRET")
	e.Exits(0, "test", "-e", e.Path("helped"))
	e.Exits(1, "grep", "-r", "-e", "PROVIDER-SECRET", "-e", world.Key, string(e.root))
}

func TestMessageNeverAnswersAStartUpDialog(t *testing.T) {
	e := newEstate(t, web)
	e.Quirk("dialog")
	e.fleet("send", web, "<<say past it>>")
	e.Until("the reason to show", func() bool { return strings.Contains(e.member(web).Held, "has not reached its prompt") })
	terminal := e.Attach(160, 40)
	e.Tmux("new-window", "-t", "=main:", home.Variable+"="+string(e.root)+" bed-down fleet attach "+web)
	terminal.Shows("Do you trust this folder?")
	terminal.Press("Enter")
	e.Until("the message to wait for the person", func() bool { return strings.Contains(e.member(web).Held, "someone is typing") })
	e.Tmux("switch-client", "-t", "=main")
	e.Equal("reply", e.nth(web, channel.Reply, 1).Text, "past it")
}

func TestTurnStoppedAtThePaneIsReported(t *testing.T) {
	e := newRealEstate(t, web)
	directive, reached, _ := e.gate(web)
	id := e.fleet("send", web, directive)
	reached()
	e.pane(web).Press("Escape")
	e.Equal("interrupted", e.nth(web, channel.Interrupted, 1).ID, id)
	e.Equal("reply to the next", e.ask(web, "<<say next>>"), "next")
	e.fleet("send", web, "EARLY-STOP <<slow 60000>>")
	e.FirstRequestWith("EARLY-STOP")
	e.pane(web).Press("Escape")
	e.nth(web, channel.Interrupted, 2)
	e.Equal("reply to the last", e.ask(web, "<<say last>>"), "last")
}

func TestMessageForAClientThatHasJustDiedIsDeliveredOnce(t *testing.T) {
	e := newEstate(t, web)
	e.ask(web, "hello")
	client := e.Pane(e.await(web, "idle").Pane).Client()
	e.Must(syscall.Kill(client.PID, syscall.SIGKILL))
	e.Equal("reply", e.ask(web, "<<bash echo x | tee -a runs>><<say once>>"), "once")
	e.Equal("runs", e.Read(e.agent(web).Path("runs")), "x\n")
}

func TestLineThatNeverReachesThePromptIsTypedAgain(t *testing.T) {
	for _, attached := range []bool{false, true} {
		t.Run(fmt.Sprint("attached=", attached), func(t *testing.T) {
			e := newEstate(t, web)
			e.StandInOnly()
			e.ask(web, "EARLIER-TURN")
			pane := e.pane(web)
			if attached {
				e.Attach(160, 40)
				e.Tmux("switch-client", "-t", pane.ID)
			}
			session := pane.Check().SessionID
			e.Tmux("select-pane", "-d", "-t", pane.ID) // tmux now drops all input
			e.fleet("send", web, "<<bash echo x | tee -a runs>><<say once>>")
			e.Until("the attempt to fail", func() bool { return strings.Contains(e.member(web).Held, "nothing was sent") })
			e.Run("tmux", "select-pane", "-e", "-t", pane.ID)
			e.Equal("reply", e.nth(web, channel.Reply, 2).Text, "once")
			e.Equal("runs", e.Read(e.agent(web).Path("runs")), "x\n")
			e.Equal("the conversation", e.pane(web).Check().SessionID, session)
			e.Equal("in the same pane", e.pane(web).ID == pane.ID, attached)
		})
	}
}

func TestLeftKeyDoesNotMoveAnAgentOutOfItsRules(t *testing.T) {
	e := newRealEstate(t, web)
	e.ask(web, "hello")
	pane := e.Pane(e.await(web, "idle").Pane)
	session := pane.Check().SessionID
	pane.Press("Left")
	e.Equal("reply", e.ask(web, "<<say still here>>"), "still here")
	e.Contains(e.lastRequest(), "# Your post")
	e.Equal("session", pane.Check().SessionID, session)
}

func TestBadSettingsAreNamed(t *testing.T) {
	e := newEstate(t, web)
	e.StandInOnly()
	e.Write(e.root.Path("fleet.json"), `{"sleep_after":"soon"}`)
	e.Contains(e.Run("bed-down", "fleet", "list").Stderr, "no agent can wake", "sleep_after")
	e.Contains(e.Exits(1, "bed-down", "doctor"), "sleep_after")
}
