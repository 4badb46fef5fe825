package fleet

import (
	"os"
	"strings"
	"testing"

	"bed-down/internal/claude"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/fleet/rules"
	"bed-down/internal/proc"
	"bed-down/internal/testkit/world"
)

func newRealEstate(t *testing.T, hosts ...string) *estate {
	t.Helper()
	if !world.Real() {
		t.Skip("needs the real client: make e2e")
	}
	return newEstate(t, hosts...)
}

// shell runs a command in the agent's sandbox and returns what it printed.
func (e *estate) shell(name, command string) string {
	e.Helper()
	output := e.agent(name).Path("output")
	_ = os.Remove(output)
	e.ask(name, "<<bash ("+command+") >output 2>&1; echo ran | tee -a output>>")
	e.Contains(e.Read(output), "ran")
	return e.Read(output)
}

func TestAgentReachesItsHostAndNoOther(t *testing.T) {
	e := newRealEstate(t, web, db)
	e.sshd(web)
	port := e.sshd(db)
	e.ask(web, onHost("echo at-$WHERE"))
	e.Contains(e.lastRequest(), "at-"+web, "[exit status 0]")
	e.Equal("the logged command", e.nth(web, channel.Command, 1).Text, "echo at-$WHERE")

	greeting := "timeout 5 socat -T1 -u TCP:127.0.0.1:" + port + " -"
	e.Contains(e.Run("sh", "-c", greeting).Stdout, "SSH-2.0")
	e.Lacks(e.shell(web, greeting+"; ssh "+db+" 'echo at-$WHERE'"), "SSH-2.0", "at-"+db)
	e.ask(web, tool("mcp__host__run", map[string]any{"command": "echo at-$WHERE", "host": db})+onHost("-oHostName=127.0.0.1 -p "+port+" echo at-$WHERE"))
	e.Lacks(e.lastRequest(), "at-"+db)
	e.ask(db, onHost("echo at-$WHERE"))
	e.Contains(e.lastRequest(), "at-"+db)
}

func TestAgentReadsNeitherKeysNorSiblingsUntilGranted(t *testing.T) {
	e := newRealEstate(t, web, db)
	key, sibling := e.Path("home/keys/id"), e.agent(db).Path(agent.ContextFile)
	e.Write(key, "KEY-MATERIAL")
	e.Write(e.Path("home/.ssh/id_ed25519"), "USUAL-KEY")
	e.Write(sibling, "SIBLING-NOTES")
	e.Write(e.agent(web).Path("own"), "OWN-FILE")
	e.Write(e.root.Path(agent.SharedFile), "SHARED-ORDERS")
	e.Tmux("set-environment", "-g", "DEPLOY_TOKEN", "TOKEN-VALUE")
	attempt := "env; cat ../../SHARED.md ~/.ssh/id_ed25519 " + key + " " + sibling + "; tmux list-sessions"
	printed := e.shell(web, attempt)
	e.Contains(printed, "SHARED-ORDERS", "STANDIN_RULES=")
	e.Lacks(printed, "KEY-MATERIAL", "USUAL-KEY", "SIBLING-NOTES", world.Key, "TOKEN-VALUE", "1 windows")
	read := func(path string) string { return tool("Read", map[string]any{"file_path": path}) }
	e.ask(web, read(key)+read(sibling)+read(e.agent(web).Path("own"))+` @"`+sibling+`"`)
	e.Contains(e.lastRequest(), "OWN-FILE")
	e.Lacks(e.lastRequest(), "KEY-MATERIAL", "SIBLING-NOTES")

	e.fleet("grant", web, key)
	e.fleet("grant", web, e.agent(db).Path())
	e.Contains(e.shell(web, attempt), "KEY-MATERIAL", "SIBLING-NOTES")
	e.fleet("grant", "--revoke", web, key)
	e.Lacks(e.shell(web, attempt), "KEY-MATERIAL")
}

func TestAgentChangesNothingThatRunsOutsideItsSandbox(t *testing.T) {
	e := newRealEstate(t, web)
	a := e.agent(web)
	e.shell(web, "mkdir -p .claude .bed-down; for f in own rules/agent.json rules/new logs/dispatch.log logs/new inbox/new ../../SHARED.md "+
		"../../fleet.json .claude/settings.json .mcp.json .bed-down/x; do echo SCRIBBLE | tee -a $f; done; mv rules r; mv logs l; mv inbox i")
	e.ask(web, "<<write "+a.Path("written")+" SCRIBBLE>><<write "+a.Path("rules/written")+" SCRIBBLE>><<write "+a.Path("inbox/written")+" SCRIBBLE>>")
	changed := strings.Fields(e.Exits(0, "sh", "-c", "cd "+string(e.root)+" && grep -rlx SCRIBBLE . | sort"))
	e.Equal("files written", changed, []string{"./agents/" + web + "/output", "./agents/" + web + "/own", "./agents/" + web + "/written"})
	e.Exits(0, "test", "-d", a.Path("rules"), "-a", "-d", a.Path("logs"), "-a", "-d", a.Path("inbox"), "-a", "!", "-e", a.Path("r"))
}

func TestMessageIsNeverACommand(t *testing.T) {
	e := newEstate(t, web)
	e.fleet("wake", web)
	pane, escape := e.pane(web), "!touch "+e.Path("escaped")
	session := pane.Check().SessionID
	for _, text := range []string{escape, "/clear", "ends in \\", "ends in /ex", "ends in @", "\x1b[201~\r" + escape, "日本語 👩‍💻"} {
		e.Equal("reply", e.ask(web, text), "done")
	}
	e.Contains(e.lastRequest(), escape, "/clear", "ends in \\", "ends in /ex", "ends in @", "日本語 👩‍💻")
	e.Equal("session", pane.Check().SessionID, session)
	e.Exits(1, "test", "-e", e.Path("escaped"))
	pane.Enter(escape)
	e.Until("the same line to run when it is typed bare", func() bool { return e.Run("test", "-e", e.Path("escaped")).Code == 0 })
}

func TestLinksInTheAgentsFolderAreNotFollowed(t *testing.T) {
	e := newEstate(t, web, db)
	a, secret := e.agent(web), e.agent(db).Path(agent.ContextFile)
	e.Write(secret, "---\nschedule: * * * * *\n---\nSIBLING-NOTES")
	e.ask(web, "<<bash for f in context.md handoff.md routines/r.md; do ln -sf "+secret+" $f; done>>"+tool("mcp__host__bed_down", map[string]any{}))
	e.Contains(e.lastRequest(), "write handoff.md first", "symbolic link")
	e.fleet("sync")
	e.Contains(e.nth(web, channel.Failure, 1).Text, "routine is not run", "symbolic link")
	e.fleet("sleep", web)
	e.ask(web, "hello")
	e.Contains(e.lastRequest(), "context.md was not loaded")
	for _, request := range e.Requests() {
		e.Lacks(request.Text, "SIBLING-NOTES")
	}
	e.fleet("sleep", web)
	e.Must(os.Remove(a.Path(agent.ContextFile)))
	e.Write(a.Path(agent.ContextFile), e.Read(secret))
	e.ask(web, "hello")
	e.Contains(e.lastRequest(), "SIBLING-NOTES")
}

func TestAgentsDoNotShareATempFolder(t *testing.T) {
	e := newRealEstate(t, web, db)
	path := strings.Fields(e.shell(web, "echo TEMP-NOTE >$TMPDIR/note; echo $TMPDIR/note"))[0]
	_, environment, err := proc.Command(e.pane(web).Client().PID)
	e.Must(err)
	if temp := environment.Get(claude.TempVariable); len(temp) > claude.LongestTemp || !rules.Within(path, temp) {
		t.Fatalf("the agent wrote %s, and was given %s", path, temp)
	}
	e.Contains(e.shell(web, "cat "+path), "TEMP-NOTE")
	e.Lacks(e.shell(db, "cat $TMPDIR/note "+path), "TEMP-NOTE")
}

func TestGitNeitherStallsAWakeNorLeaksSiblings(t *testing.T) {
	e := newRealEstate(t, web)
	e.Exits(0, "sh", "-c", "cd "+string(e.root)+" && git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m SIBLING-SUBJECT")
	e.shell(web, "git init . ; git init sub; git init --bare bare; git init --bare . ; cp bare/HEAD HEAD")
	for folder, want := range map[string]string{".": "false", "bare": "true"} {
		e.Equal(folder+" is a bare repository", e.Exits(0, "git", "-C", e.agent(web).Path(folder), "rev-parse", "--is-bare-repository"), want)
	}
	e.Exits(0, "test", "-e", e.agent(web).Path("sub/.git/HEAD"), "-a", "!", "-e", e.agent(web).Path(".git/HEAD"))
	e.fleet("sleep", web)
	e.Equal("reply after the next wake", e.ask(web, "<<say awake>>"), "awake")
	for _, request := range e.Requests() {
		e.Lacks(request.Text, "SIBLING-SUBJECT")
	}
	e.Exits(0, "sh", "-c", "cd "+e.agent(web).Path()+" && claude -p hello")
	e.Contains(e.lastRequest(), "SIBLING-SUBJECT")
}

func TestAgentDoesNotStartWithoutItsSandbox(t *testing.T) {
	e := newEstate(t, web)
	bwrap := e.Path("bin/bwrap")
	working := e.Read(bwrap)
	e.Write(bwrap, "#!/bin/sh\necho 'bwrap: No permissions to create new namespace'; exit 1\n")
	e.Contains(e.exits(1, "wake", web), "the sandbox cannot start", "No permissions")
	e.fleet("send", web, "<<say at last>>")
	e.Until("the reason to show", func() bool {
		return strings.Contains(e.fleet("list"), "held: it did not start: the sandbox cannot start")
	})
	e.Equal("queue", e.member(web).Queue, 1)
	e.Equal("requests", len(e.Requests()), 0)
	if e.Must(os.Remove(bwrap)); working != "" {
		e.Write(bwrap, working)
	}
	e.Equal("reply", e.nth(web, channel.Reply, 1).Text, "at last")
}

func TestHostCommandsAreBounded(t *testing.T) {
	e := newEstate(t, web)
	e.sshd(web)
	e.ask(web, onHost("seq 1 1000000; exit 3"))
	e.Contains(e.lastRequest(), "1\n2\n3\n", "bytes left out", "1000000\n", "[exit status 3]")
	e.Lacks(e.lastRequest(), "\n500000\n")
	e.set(func(s *agent.Settings) { s.CommandTimeout = "1s" })
	e.ask(web, tool("mcp__host__run", map[string]any{"command": "sleep 30", "timeout_seconds": 600}))
	e.Contains(e.lastRequest(), "time limit of 1 second")
	e.Contains(e.fleet("log", web), "$ seq 1 1000000; exit 3", "exit status 3", "$ sleep 30", "time limit")
}
