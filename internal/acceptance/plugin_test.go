package acceptance

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"bed-down/internal/testkit/script"
	"bed-down/internal/testkit/world"
)

func TestThePluginInstallsRepeatablyAndLeavesOtherSettings(t *testing.T) {
	w := newWorld(t)
	w.RealOnly()
	others := func() string {
		var all map[string]any
		w.Must(json.Unmarshal([]byte(w.Read(w.Path("home/.claude/settings.json"))), &all))
		delete(all, "enabledPlugins")
		delete(all, "extraKnownMarketplaces")
		encoded, _ := json.Marshal(all)
		return string(encoded)
	}
	before := others()
	w.BedDown("claude", "install")
	w.Exits(0, "claude", "plugin", "validate", w.Path("home/data/bed-down/claude"))
	w.Exits(0, "claude", "plugin", "disable", "bed-down@bed-down")
	w.BedDown("claude", "install")
	w.Contains(w.Run("bed-down", "doctor").Stdout, "installed and enabled")
	w.Equal("other settings", others(), before)
	w.BedDown("claude", "uninstall")
	w.BedDown("claude", "uninstall")
	w.Equal("other settings", others(), before)
	w.Lacks(w.Read(w.Path("home/.claude/settings.json")), "bed-down")
}

func TestTheSkillRunsTheCycleWithBedDownOnlyOnThePluginsPath(t *testing.T) {
	w := newWorld(t)
	w.RealOnly()
	// The copy that installed the plugin is gone, as after a move; loading the new one mends the link.
	w.Exits(0, "cp", world.Program("bed-down"), w.Path("old-copy"))
	w.Exits(0, w.Path("old-copy"), "claude", "install")
	w.Must(os.Remove(w.Path("old-copy")))
	w.BedDown("load")
	w.Must(os.Symlink(world.Program("claude"), w.Path("bin/claude")))
	w.Rules(script.Rule{
		Match:  `(?s)It is not a report of what happened.*if anything: (\S+)`,
		Script: `<<bash ctx-check && echo $1 | tee -a "$$(bed-down handoff new)">> <<bash bed-down now>>`,
	})
	pane := w.Start("PATH=" + w.Path("bin") + ":/usr/bin:/bin claude -n alpha")
	old := pane.Fill(50000)
	pane.Enter("/bed-down THE-FOCUS")
	replaced(w, pane, old)
	w.Contains(w.FirstRequestWith("You are relieving").Text, "THE-FOCUS")
}

func TestAHookNeverFailsOrSpeaksOutOfTurn(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	full := pane.Fill(210000)
	event := func(sessionID string) string {
		return `{"hook_event_name":"PostToolUse","session_id":"` + sessionID + `","transcript_path":"` + full.Transcript + `"}`
	}
	hook := func(input string, environment ...string) string {
		command := w.Command(append(environment, "bed-down", "hook")...)
		command.Stdin = strings.NewReader(input)
		output, err := command.CombinedOutput()
		w.Must(err)
		return string(output)
	}
	inPane := "TMUX_PANE=" + pane.ID
	for name, output := range map[string]string{
		"no input":         hook("", inPane),
		"not JSON":         hook("[}", inPane),
		"a climbing id":    hook(event("../x"), inPane),
		"outside tmux":     hook(event(full.SessionID)),
		"a nested session": hook(event("another"), inPane),
		"no cache folder":  hook(event(full.SessionID), inPane, "XDG_CACHE_HOME=/dev/null"),
	} {
		w.Equal(name, output, "")
	}
	w.Contains(hook(event(full.SessionID), inPane), "BED-DOWN NOW")
}

func TestHooksStandInForARegistryThatIsMissingOrBehind(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	start := withPlugin(w, "off")
	pane := w.Start(start)
	entry := w.Config().EntryPath(pane.Client().PID)
	pane.Fill(150000)
	behind := w.Read(entry)
	pane.Enter("/clear")
	pane.Fill(30000)
	w.Write(entry, behind)
	w.Equal("tokens", *pane.Check().Tokens, 30000)

	w.Quirk("no-registry")
	old := w.Start(strings.Replace(start, "alpha", "beta", 1))
	w.Equal("tokens", *old.Fill(64000).Tokens, 64000)
	w.Contains(w.Run("bed-down", "doctor").Stdout, "matched by the plugin's hook")
	w.Equal("successor", relieve(w, old, "NO-REGISTRY").Name, "beta")
}
