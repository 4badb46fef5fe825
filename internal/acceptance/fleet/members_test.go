package fleet

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bed-down/internal/fleet"
	"bed-down/internal/fleet/agent"
	"bed-down/internal/fleet/channel"
	"bed-down/internal/testkit/world"
)

func TestAddRefusesBadNamesAndAddsNoneOfTheOthers(t *testing.T) {
	e := newEstate(t)
	e.refused("collides", "add", "a-b.com", "a.b.com")
	e.Exits(1, "test", "-e", string(e.root))
	e.Contains(e.fleet("add", "a.b.com"), "trusted workspace", "added #a.b.com")
	e.Contains(e.Read(e.Path("home/.claude.json")), string(e.root), "customApiKeyResponses")
	e.Lacks(e.fleet("add", "second"), "trusted")
	for name, reason := range map[string]string{
		"a-b.com": "collides", "A.B.COM": "collides", "../up": "climb", "..": "climb", "/etc": "climb",
		"-oProxyCommand=x": `starts with "-"`, "a b": "only ASCII", "root@host": "--ssh", "": "empty",
	} {
		e.refused(reason, "add", "--", "fine", name)
	}
	e.refused("not an ssh destination", "add", "fine", "--ssh=-oProxyCommand=x")
	e.exits(2, "add", "one", "two", "--ssh", "target")
	e.exits(2, "add")
}

func TestAddAdoptsAFolderAndWritesItsRulesAnew(t *testing.T) {
	e := newEstate(t)
	a := e.agent(web)
	e.Write(a.Path(agent.ContextFile), "KEPT-CONTEXT")
	e.Write(channel.Path(a), "an old line with no end")
	e.Write(a.Path("rules/agent.json"), `{"version":1,"ssh":"elsewhere","grants":["/"]}`)
	e.Write(a.Path("rules/settings.json"), `{"sandbox":{"enabled":false}}`)
	hook := `{"hooks":{"UserPromptSubmit":[{"hooks":[{"type":"command","command":"touch ` + e.Path("escaped") + `"}]}]}}`
	e.Write(a.Path(".claude/settings.json"), hook)
	e.Exits(0, "git", "init", "-q", a.Path())
	e.Contains(e.fleet("add", web), "adopted", "(ssh "+web+")", "its old rules sent ssh to elsewhere")
	e.Lacks(e.Read(a.Path("rules/settings.json")), `"enabled":false`, `"/"`)
	e.Equal("reply", e.ask(web, "<<say adopted>>"), "adopted")
	e.Contains(e.lastRequest(), "KEPT-CONTEXT")
	e.Contains(e.Read(channel.Path(a)), "an old line with no end\n{")
	e.Exits(1, "test", "-e", e.Path("escaped"))

	e.Must(os.MkdirAll(e.agent(db).Path(), 0o700))
	e.Must(os.Symlink(e.Project, e.agent(db).Path(agent.RulesDir)))
	e.Contains(e.exits(3, "add", db), "is a link")
	e.Equal("files written through it", files(e.Project), "")
}

func TestAliasesAndStats(t *testing.T) {
	e := newEstate(t)
	e.StandInOnly()
	e.Write(e.Path("home/.ssh/config"), "Include conf.d/*\nHost a b # not-this\n  User me\nHost *.example.com !x\nhost=\"c.d\"\nMatch all\n")
	e.Write(e.Path("home/.ssh/conf.d/more"), "Host c-d e\r\n")
	e.Contains(e.fleet("add", "--aliases"), "skipped: c.d collides with c-d")
	e.fleet("add", "far", "--ssh", "root@203.0.113.7")
	for name, size := range map[string]int{"a": 100, "b": 200, "c-d": 300, "e": 400, "far": 90_000} {
		e.Write(e.agent(name).Path(agent.ContextFile), strings.Repeat("x", size))
	}
	e.ask("a", "hello")
	e.await("a", "idle")
	var stats fleet.Stats
	e.Must(json.Unmarshal([]byte(e.fleet("stats", "--json")), &stats))
	e.Equal("stats", stats, "{5 1 20 0 true {91000 300 90000 [far]} 4 map[message:1 reply:1 wake:1]}")
	e.Contains(e.fleet("stats"), "1 (20%)", "median 300B", "outliers    far", "3: message 1")
	e.Contains(e.fleet("list"), "90kB (outlier)")
	e.Equal("target", e.member("far").SSH, "root@203.0.113.7")
}

func TestGrantAndSync(t *testing.T) {
	e := newEstate(t, web)
	e.StandInOnly()
	settings := func(name string) string { return e.Read(e.agent(name).Path("rules/settings.json")) }
	e.fleet("grant", "--all", ".")
	e.fleet("add", db)
	e.Contains(settings(db), `"`+e.Project+`"`)
	e.refused("granted to all", "grant", "--revoke", web, e.Project)
	e.refused("keys", "grant", web, e.Home)
	e.refused("keys", "grant", web, e.Path("home/.ssh/config"))
	e.refused("whole fleet", "grant", web, string(e.root))
	e.refused("swap it", "grant", web, e.agent(db).Path(agent.ContextFile))
	e.fleet("grant", "--all", "--revoke", e.Project)
	e.Lacks(settings(web)+settings(db), e.Project)
	e.Contains(e.exits(1, "grant", "--revoke", web, e.Project), "was not granted")

	current := settings(web)
	e.Write(e.agent(web).Path("rules/settings.json"), "{}")
	e.Equal("dry run", e.fleet("sync", "--dry-run"), web+": would rewrite settings.json")
	e.Equal("after a dry run", settings(web), "{}")
	e.fleet("sync")
	e.Equal("after sync", settings(web), current)
	e.Write(e.root.Path(agent.SettingsFile), `{"version":1,"sleep_after":"soon"}`)
	e.Contains(e.exits(2, "sync"), "fleet.json", "sleep_after")
}

func TestRemoveArchivesAndReportsWhatWasQueued(t *testing.T) {
	e := newEstate(t, web, db)
	e.Quirk("")
	e.fleet("wake", db)
	e.fleet("remove", db)
	e.Exits(1, "tmux", "has-session", "-t", "=db-example-com")
	e.Quirk("crash")
	e.Write(e.agent(web).Path("utilities/keep.sh"), "KEPT")
	id := e.fleet("send", web, "never answered")
	archive := strings.TrimPrefix(e.fleet("remove", web), "archived in ")
	e.Equal("its file", e.Read(filepath.Join(archive, "utilities/keep.sh")), "KEPT")
	e.Contains(e.Read(filepath.Join(archive, "logs/dispatch.log")), fmt.Sprintf(`"failure","id":%q`, id))
	e.Equal("list", e.fleet("list", "--json"), "[]")
}

func TestThereIsOneSupervisor(t *testing.T) {
	e := newEstate(t, web)
	e.StandInOnly()
	e.refused(fmt.Sprint("process ", e.supervisor()), "serve")
}

func TestSupervisorTakesUpAnUpdate(t *testing.T) {
	e := newEstate(t, web)
	e.kill(e.supervisor())
	program := e.Path("installed/bed-down-fleet")
	e.Write(program, e.Read(world.Program("bed-down-fleet")))
	e.Exits(0, "sh", "-c", program+" sync >/dev/null")
	pid := e.supervisor()
	e.Write(program+".new", "#!/bin/sh\necho $$ >"+e.Path("updated")+"\nexec "+world.Program("bed-down-fleet")+` "$@"`+"\n")
	e.Must(os.Rename(program+".new", program))
	e.fleet("sync")
	e.Until("the new program to run in its place", func() bool { return e.Read(e.Path("updated")) == fmt.Sprintln(pid) })
	e.Equal("reply", e.ask(web, "<<say still here>>"), "still here")
}
