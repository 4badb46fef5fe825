package acceptance

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"bed-down/internal/testkit/world"
)

var crashingBuild = sync.OnceValue(func() error {
	return world.Build(world.Program("bed-down-crashing"), "-tags", "crashpoints", "./cmd/bed-down")
})

var stepsOf = map[string][]string{
	"now":       {"guarded", "stored", "marked", "hung-up", "fetching", "ended", "starting", "handed-over", "taken", "done"},
	"successor": {"renamed", "opened", "starting", "handed-over", "taken", "done"},
}

func TestEveryCrashPointIsTested(t *testing.T) {
	w := world.Bare(t)
	source := w.Exits(0, "grep", "-rh", "crashPoint(", world.Checkout("internal/relief"))
	for _, match := range regexp.MustCompile(`crashPoint\("(.+)"\)`).FindAllStringSubmatch(source, -1) {
		if !slices.Contains(slices.Concat(stepsOf["now"], stepsOf["successor"]), match[1]) {
			t.Errorf("no test kills bed-down at %q", match[1])
		}
	}
}

func TestAKillAtAnyStepLeavesTheOldSessionRunningOrOneUndoAway(t *testing.T) {
	for command, steps := range stepsOf {
		for _, step := range steps {
			t.Run(command+"/"+step, func(t *testing.T) {
				w := newWorld(t)
				w.Must(crashingBuild())
				pane, old := ready(w, "")
				if step == "fetching" { // this one is in the pane's own helper
					w.Tmux("set-environment", "-g", "BED_DOWN_CRASH_AT", step)
					w.Set("@bed-down-start-timeout", "2s")
				}
				result := w.Run("BED_DOWN_CRASH_AT="+step, "bed-down-crashing", command, "--pane", pane.ID)
				if result.Code != -1 && (step != "fetching" || !strings.Contains(result.Stderr, "bed-down undo")) {
					t.Fatalf("it was not killed: %+v", result)
				}
				w.Set("@bed-down-start-timeout", "60s")
				w.Until("the old session, or an undo that works", func() bool {
					return pane.Check().SessionID == old.SessionID || w.Run("bed-down", "undo", "--pane", pane.ID).Code == 0
				})
				old.Name = pane.Check().Name // a successor's predecessor has given its name up
				remembers(w, pane, old)
			})
		}
	}
}
