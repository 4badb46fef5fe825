package fleet

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/inbox"
	"bed-down/internal/testkit/script"
	"bed-down/internal/testkit/world"
)

func TestMessagesWakeAnAgentAndAreAnsweredInOrder(t *testing.T) {
	e := newEstate(t, web)
	e.Set("@bed-down-notify", "cat >>"+e.Path("notified"))
	var ids []string
	for i, spelling := range []string{web, "#" + web, "web-example-com", e.agent(web).Path() + "/"} {
		ids = append(ids, e.fleet("send", spelling, fmt.Sprintf("<<say reply %d>>", i)))
	}
	for i, id := range ids {
		reply := e.nth(web, channel.Reply, i+1)
		e.Equal("reply", reply.ID+" "+reply.Text, fmt.Sprintf("%s reply %d", id, i))
	}
	e.Equal("tmux session", e.pane(web).Format("#{session_name}"), "web-example-com")
	e.Contains(e.fleet("log", web), "you: <<say reply 0>>", "-- wake", web+": ")
	e.Until("four notices", func() bool { return strings.Count(e.Read(e.Path("notified")), "\n") == 4 })
	var notice struct{ Event, Agent, Message, Text string }
	e.Must(json.NewDecoder(strings.NewReader(e.Read(e.Path("notified")))).Decode(&notice))
	e.Contains(fmt.Sprint(notice), "reply "+web+" #"+web+": reply ")
	member := e.await(web, "idle")
	e.Equal("queue and size", fmt.Sprint(member.Queue, *member.Tokens), fmt.Sprint(0, script.DefaultTokens))
}

func TestSupervisorIsStartedOnDemandAndRecoversFromDisk(t *testing.T) {
	e := newEstate(t, web)
	e.fleet("wake", web)
	e.kill(e.supervisor())
	directive, reached, open := e.gate(web)
	id := e.fleet("send", web, directive+"<<say finished>>")
	reached()
	e.Equal("in flight", inbox.IDs(e.agent(web), inbox.Flight), []string{id})
	e.kill(e.supervisor())
	open()
	e.Equal("reply to the next", e.ask(web, "<<say next>>"), "next")
	e.Equal("reply", e.nth(web, channel.Reply, 1).Text, "finished")
	e.Equal("runs", e.Read(e.agent(web).Path("reached")), "x\n")
}

func TestLargestMessageArrivesWholeAndALargerIsRefused(t *testing.T) {
	e := newEstate(t, web)
	var lines strings.Builder
	lines.WriteString("<<say got it>>\n" + strings.Repeat("long ", 2000) + "LONG-LINE-END\n")
	for i := 0; lines.Len() < inbox.Limit; i++ {
		fmt.Fprintf(&lines, "L%d.\n", i)
	}
	text := lines.String()[:inbox.Limit-9] + "\nTHE-END."
	e.Write(e.Path("largest"), text)
	e.Write(e.Path("larger"), text+"x")
	send := func(code int, file string) string {
		return e.Exits(code, "sh", "-c", "timeout 90 bed-down fleet send --wait "+web+" <"+e.Path(file))
	}
	before := files(e.agent(web).Path())
	e.Contains(send(3, "larger"), "256 KiB")
	e.Contains(e.exits(2, "send", web, " "), "empty")
	e.Contains(e.exits(1, "send", "nobody", "hello"), `no agent is named "nobody"`)
	for _, text := range []string{"check df -h", "ls -la", "run rm -- x", "and --wait there"} {
		e.Contains(e.exits(2, append([]string{"send", web}, strings.Fields(text)...)...), "put the text in quotes")
	}
	e.Equal("the agent after refusals", files(e.agent(web).Path()), before)
	e.Equal("reply", send(0, "largest"), "got it")
	sent := map[string]bool{} // an attachment's lines are numbered
	for word := range strings.FieldsSeq(e.lastRequest()) {
		sent[word] = true
	}
	for word := range strings.FieldsSeq(text) {
		if !sent[word] {
			t.Fatalf("the model was not sent %q", word)
		}
	}
}

func TestCrashInMidTurnResumesThatSession(t *testing.T) {
	e := newEstate(t, web)
	e.rules(script.Rule{Match: "was cut off", Script: "<<say finished after all>>"})
	directive, reached, _ := e.gate(web)
	id := e.fleet("send", web, "FIRST-ORDER "+directive)
	reached()
	pane := e.pane(web)
	e.Until("the transcript to have the call", func() bool { return strings.Contains(e.Read(pane.Check().Transcript), "tool_use") })
	session := pane.Check().SessionID
	e.Must(channel.Append(e.agent(web), channel.Event{Event: channel.Command, Text: "NOT-IN-THE-TRANSCRIPT"}))
	e.kill(pane.Client().PID)
	reply := e.nth(web, channel.Reply, 1)
	e.Contains(e.lastRequest(), "$ NOT-IN-THE-TRANSCRIPT")
	e.Equal("reply", reply.ID+" "+reply.Text, id+" finished after all")
	e.Equal("session", e.pane(web).Check().SessionID, session)
	e.Equal("runs", e.Read(e.agent(web).Path("reached")), "x\n")
}

func TestMessageThatCannotBeResumedIsReportedAndNotRunAgain(t *testing.T) {
	e := newEstate(t, web)
	directive, reached, _ := e.gate(web)
	done := make(chan world.Result)
	go func() { done <- e.Run("timeout", "90", "bed-down", "fleet", "send", "--wait", web, directive) }()
	reached()
	pane := e.pane(web)
	e.Until("the transcript to have the call", func() bool { return strings.Contains(e.Read(pane.Check().Transcript), "tool_use") })
	client := pane.Client()
	e.Must(os.Remove(pane.Check().Transcript))
	e.kill(client.PID)
	result := <-done
	e.Equal("exit code", result.Code, 1)
	e.Contains(result.Stderr, "interrupted")
	e.Until("the old reason to be dropped", func() bool { return !strings.Contains(e.Read(e.agent(web).Run("state.json")), `"held"`) })
	e.Equal("reply to the next", e.ask(web, "<<say next>>"), "next")
	e.Equal("runs", e.Read(e.agent(web).Path("reached")), "x\n")
}

func TestFailedTurnIsReportedAndTheQueueMovesOn(t *testing.T) {
	e := newEstate(t, web)
	e.Write(e.agent(web).Path(agent.InboxDir, inbox.Queued, "1.json"), "{half")
	e.Equal("reply", e.ask(web, "<<say \x1b]0;title\a fine>>"), "\ufffd]0;title\ufffd fine")
	e.Contains(e.exits(1, "send", "--wait", web, "<<error>>"), "failure", "API Error")
	e.Equal("reply to the next", e.ask(web, "<<say next>>"), "next")
	e.Contains(e.fleet("log", web), "inbox/unreadable")
	e.Lacks(e.fleet("log", web), "\x1b")
}

func TestLogFollowsTheChannel(t *testing.T) {
	e := newEstate(t, web)
	shell := e.Shell()
	shell.Type("BED_DOWN_FLEET=" + string(e.root) + " bed-down fleet log -f " + web + "\n")
	e.ask(web, "<<say first>>")
	shell.Shows(web + ": first")
	e.ask(web, "<<say second>>")
	shell.Shows(web + ": second")
}

func TestFullDiskFailsSendAndHarmsNothing(t *testing.T) {
	t.Parallel()
	e := settle(world.Bare, t)
	e.StandInOnly()
	e.Must(os.Mkdir(string(e.root), 0o700))
	if e.Run("unshare", "-rm", "mount", "-t", "tmpfs", "small", string(e.root)).Code != 0 {
		t.Skip("needs a mount namespace")
	}
	// With 8 KiB free, the inbox takes the message and the channel does not.
	e.Write(e.Path("scenario"), `set -eu
mount -t tmpfs -o size=1m small "$BED_DOWN_FLEET"; cd "$BED_DOWN_FLEET"
bed-down fleet add web; bed-down fleet send --wait web '<<say before>>'
until bed-down fleet sleep web; do sleep 0.1; done
state() { find agents -type f -exec cksum {} + | sort; }
before=$(state)
for free in 0 8192; do
	cat /dev/zero >filler || truncate -s -$free filler
	if seq 1 1400 | bed-down fleet send web; then exit 9; fi
	[ "$(state)" = "$before" ]
done
rm filler; bed-down fleet send --wait web '<<say after>>'; bed-down fleet log web`)
	printed := e.Exits(0, "timeout", "90", "unshare", "-rm", "sh", e.Path("scenario"))
	e.Contains(printed, "not sent: writing "+string(e.root), "not sent: writing to the channel", "no space left", "web: before", "web: after")
	e.Lacks(printed, "1400")
}
