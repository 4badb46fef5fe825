package fleet

import (
	"testing"

	"bed-down/internal/fleet/channel"
)

// These files are as version 1 wrote them. They must never be edited to suit a later format.
func TestAFleetStoredInVersion1GoesOn(t *testing.T) {
	e := newEstate(t)
	e.StandInOnly()
	for path, text := range map[string]string{
		"fleet.json":                  `{"version":1,"sleep_after":"24h","max_residents":24,"command_timeout":"10m","model":"","grants":["/usr/share"]}`,
		"agents/box/rules/agent.json": `{"version":1,"ssh":"me@203.0.113.7","grants":["/usr/lib"]}`,
		"agents/box/context.md":       "OLD-CONTEXT",
		"agents/box/routines/look.md": "---\nschedule: @daily\n---\n<<say looked>>",
		"agents/box/logs/dispatch.log": `{"version":1,"time":"2026-01-02T03:04:05Z","event":"message","id":"a","text":"OLD-QUESTION"}` + "\n" +
			`{"version":1,"time":"2026-01-02T03:04:06Z","event":"reply","id":"a","text":"OLD-ANSWER"}` + "\n",
		"agents/box/inbox/flight/b.json": `{"version":1,"id":"b","time":"2026-01-02T03:05:00Z","text":"<<say again>>","offset":182}`,
		"agents/box/inbox/queued/c.json": `{"version":1,"id":"c","time":"2026-01-02T03:06:00Z","text":"<<say at last>>","offset":182}`,
		"run/agents/box/routines.json":   `{"version":1,"routines":{"look.md":{"schedule":"@daily","since":"2026-01-02T00:00:00Z"}}}`,
		"run/agents/box/state.json": `{"version":1,"pane":{"socket":"` + e.Path("gone") + `","id":"%9","process":{"pid":1,"start":"0"},` +
			`"since":"2026-01-02T03:04:05Z","ready":true},"conversation":"x","active_at":"2026-01-02T03:04:06Z"}`,
	} {
		e.Write(e.root.Path(path), text)
	}
	e.fleet("sync")
	e.nth("box", channel.Reply, 3)
	e.Contains(e.fleet("log", "box"), "box: OLD-ANSWER", "box: at last", "[look.md] looked")
	e.Equal("the message that was in flight", e.nth("box", channel.Interrupted, 1).ID, "b")
	e.Equal("ssh", e.member("box").SSH, "me@203.0.113.7")
	e.Contains(e.FirstRequestWith("at last>>").Text, "OLD-CONTEXT", "OLD-QUESTION", "/usr/share, /usr/lib")
}
