package fleet

import (
	"strings"
	"testing"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/world"
)

func TestIdleAgentSleepsAndIsRebuiltFromItsFolder(t *testing.T) {
	e := newEstate(t, web)
	a := e.agent(web)
	e.Write(e.root.Path(agent.SharedFile), "\xff\xfeS\x00H\x00A\x00R\x00E\x00D\x00-\x001\x00")
	e.ask(web, "OLD-QUESTION <<bash echo LEARNED | tee -a context.md; echo ONLY-IN-THE-$((1+1))-CONVERSATION>><<say OLD-ANSWER>>")
	e.Contains(e.lastRequest(), "SHARED-1", "Keep context.md current", "ONLY-IN-THE-2")
	e.Lacks(e.lastRequest(), "History:")
	client, context := e.pane(web).Client(), e.Read(a.Path(agent.ContextFile))
	e.set(func(s *agent.Settings) { s.SleepAfter = "1s" })
	e.await(web, "asleep")
	e.Contains(e.nth(web, channel.Sleep, 1).Text, "idle")
	e.Until("only the supervisor to be left", func() bool { return !client.Alive() && len(e.processesOf(web)) == 0 })
	e.Exits(1, "tmux", "has-session", "-t", "=web-example-com")
	e.Equal("context.md", e.Read(a.Path(agent.ContextFile)), context)

	e.set(func(s *agent.Settings) { s.SleepAfter = "1h" })
	e.Write(e.root.Path(agent.SharedFile), "SHARED-2")
	e.fleet("wake", "--resume", web)
	e.ask(web, "again")
	e.Contains(e.lastRequest(), "ONLY-IN-THE-2", "SHARED-2")
	e.fleet("sleep", web)
	e.ask(web, "NEW-QUESTION")
	e.Contains(e.lastRequest(), "LEARNED", "History:", "user: OLD-QUESTION", web+": OLD-ANSWER")
	e.Lacks(e.lastRequest(), "ONLY-IN-THE-2", "SHARED-1")
	e.Equal("times the new message is seen", strings.Count(e.lastRequest(), "NEW-QUESTION"), 1)
}

// processesOf lists those that run in an agent's folder or name it.
func (e *estate) processesOf(name string) (pids []int) {
	for _, pid := range e.Processes() {
		if arguments, _, _ := proc.Command(pid); strings.Contains(strings.Join(arguments, " "), e.agent(name).Path()) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestAgentInUseIsNeverPutToSleep(t *testing.T) {
	e := newEstate(t, web, db)
	directive, reached, open := e.gate(web)
	e.fleet("send", web, directive)
	reached()
	client := e.pane(web).Client()
	e.set(func(s *agent.Settings) { s.SleepAfter = "1ms" })
	outlasts := func() { // an idle agent goes to sleep in the same time
		e.ask(db, "hello")
		e.await(db, "asleep")
		e.Equal("its pane", e.pane(db).ID, "")
		e.Equal("the client lives", client.Alive(), true)
	}
	outlasts()
	e.refused("it is working", "sleep", web)
	e.refused("it is working", "remove", web)
	terminal := e.Attach(160, 40)
	e.Tmux("switch-client", "-t", "=web-example-com")
	open()
	e.nth(web, channel.Reply, 1)
	outlasts()
	e.refused("someone is attached", "sleep", web)
	e.pane(web).Type("UNSENT-DRAFT")
	terminal.Shows("UNSENT-DRAFT")
	e.Tmux("switch-client", "-t", "=main")
	e.Contains(e.nth(web, channel.Sleep, 1).Text, "UNSENT-DRAFT")
}

func TestMessageWaitsOutCopyModeAndKeepsADraft(t *testing.T) {
	e := newEstate(t, web)
	e.ask(web, "hello")
	pane := e.pane(web)
	pane.Type("UNSENT-DRAFT")
	pane.Shows("UNSENT-DRAFT")
	e.Tmux("copy-mode", "-t", pane.ID)
	e.fleet("send", web, "<<say through>>")
	e.Until("the reason to show", func() bool { return strings.Contains(e.member(web).Held, "copy mode") })
	e.refused("1 message queued", "sleep", web)
	pane.Press("-X", "cancel")
	e.Equal("reply", e.nth(web, channel.Reply, 2).Text, "through")
	e.Lacks(e.lastRequest(), "UNSENT-DRAFT")
	e.Until("the draft to be back", func() bool { return pane.Box().Draft == "UNSENT-DRAFT" })
}

func TestCapPutsTheLongestIdleToSleep(t *testing.T) {
	e := newEstate(t, "a", "b", "c")
	e.set(func(s *agent.Settings) { s.MaxResidents = 2 })
	for _, name := range []string{"a", "b", "a", "c"} {
		e.ask(name, "hello")
		e.await(name, "idle")
	}
	e.Equal("states", e.member("a").State+" "+e.member("b").State, "idle asleep")
	e.Equal("why", e.nth("b", channel.Sleep, 1).Text, "to make room for c")
	var open func()
	for _, name := range []string{"a", "c"} {
		directive, reached, opener := e.gate(name)
		e.fleet("send", name, directive)
		reached()
		open = opener
	}
	e.refused("every place", "wake", "b")
	e.fleet("send", "b", "<<say my turn>>")
	e.Until("the reason to show", func() bool { return strings.Contains(e.member("b").Held, "every place") })
	open()
	e.Equal("reply", e.nth("b", channel.Reply, 2).Text, "my turn")
	e.Equal("states", e.member("a").State+" "+e.member("c").State, "busy asleep")
}

func TestAgentThatDiesIsRestartedWithBackOff(t *testing.T) {
	e := newEstate(t, web)
	e.Quirk("crash")
	e.Write(e.Path("bin/claude"), "#!/bin/sh\ndate +%s%3N >>"+e.Path("starts")+"\nexec "+world.Program("claude")+" \"$@\"\n")
	e.fleet("send", web, "<<say alive>>")
	var starts []string
	e.Until("four starts", func() bool {
		starts = strings.Fields(e.Read(e.Path("starts")))
		return len(starts) >= 4
	})
	e.Exits(0, "sh", "-c", "test $(("+starts[3]+" - "+starts[2]+")) -ge 2000")
	e.Contains(e.fleet("list"), "crashed on purpose")
	e.Quirk("")
	e.Equal("reply", e.nth(web, channel.Reply, 1).Text, "alive")
	e.Equal("failures reported", len(e.events(web, channel.Failure)), 1)
}

func TestWakeStartsAServerAndAttachGoesThere(t *testing.T) {
	t.Parallel()
	e := settle(world.Bare, t, web, db)
	e.Tmux("-L", "outer", "-f", "/dev/null", "new-session", "-d", "-x", "120", "-y", "40", "env -u TMUX bed-down fleet attach "+web)
	shown := func() string { return e.Run("tmux", "list-clients", "-F", "#{session_name}").Stdout }
	e.Until("a client in the agent's session", func() bool { return shown() == "web-example-com\n" })
	e.Tmux("new-window", "-t", "=web-example-com:", "bed-down fleet attach "+db)
	e.Until("the client to be switched", func() bool { return shown() == "db-example-com\n" })
}

func TestAnotherSessionOfTheSameNameIsLeftAlone(t *testing.T) {
	e := newEstate(t, web)
	e.StandInOnly()
	pane := e.Tmux("new-session", "-d", "-P", "-F", "#{pane_id} #{pane_pid}", "-s", "web-example-com", "cat")
	e.Contains(e.exits(1, "wake", web), "another tmux session is named web-example-com")
	e.Equal("its panes", e.Tmux("list-panes", "-s", "-t", "=web-example-com", "-F", "#{pane_id} #{pane_pid}"), pane)
}
