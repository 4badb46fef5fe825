package acceptance

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

func TestTheSuccessorIsSetUpAsItsPredecessorWas(t *testing.T) {
	w := newWorld(t)
	w.Must(os.Mkdir(w.Project+"/a #[b] 'c'", 0o700))
	w.Tmux("set-environment", "-g", "FROM_SERVER", "1")
	pane := w.Shell()
	pane.Launch(`cd a*; unset FROM_SERVER; export SECRET=$'s3cret \'"$x\n;'; ` +
		`claude 'OLD-PROMPT' -n alpha --model sonnet --session-id 11111111-2222-4333-8444-555555555555 --allowedTools Bash Edit`)
	old := settled(w, pane)
	pane.Handoff("# Next action\nHANDOFF-ONE\n")
	w.Contains(w.BedDown("now", "--pane", pane.ID), `"alpha" bedded down (20k tokens)`)

	next := pane.Check()
	if next.SessionID == old.SessionID || next.Name != "alpha" {
		t.Fatalf("at the command's return the pane holds %+v", next)
	}
	first := w.FirstRequestWith("[bed-down]")
	w.Contains(first.Text, "HANDOFF-ONE")
	w.Lacks(first.Text, "OLD-PROMPT")
	w.Contains(first.Model, "sonnet")
	arguments, environment := commandOf(w, pane)
	w.Equal("flags", arguments[1:slices.Index(arguments, "--")], "[--model sonnet --allowedTools Bash Edit --permission-mode default -n alpha]")
	w.Equal("an export", environment.Get("SECRET"), "s3cret '\"$x\n;")
	w.Equal("an unset variable", environment.Get("FROM_SERVER"), "")
	w.Equal("directory", pane.Format("#{pane_current_path}"), w.Project+"/a #[b] 'c'")
	w.Equal("the pane's command", pane.Format("#{pane_current_command}"), "claude")
	w.Exits(1, "grep", "-r", "-e", "s3cret", "-e", world.Key, w.Path("home/state"))
	w.Lacks(pane.Format("#{pane_start_command}"), "s3cret", world.Key)

	settled(w, pane)
	pane.Exit()
	pane.Type("echo \"[${SECRET%% *}] in $0, seat [$BED_DOWN_SEAT]\"\n")
	pane.Shows("[s3cret] in /bin/bash, seat []")
}

func TestTheSuccessorKeepsTheStricterModeAndThePickedModel(t *testing.T) {
	w := newWorld(t)
	pane := w.Start("claude -n alpha --model opus --permission-mode acceptEdits")
	pane.Enter("/model sonnet")
	pane.Fill(50000)
	pane.Handoff("first")
	w.Contains(w.BedDown("now", "--dry-run", "--pane", pane.ID), "--permission-mode acceptEdits")
	pane.Press("BTab")
	pane.Shows("plan mode on")
	relieve(w, pane, "MODE-ONE")
	w.Equal("mode", pane.Box().Mode, "plan")
	w.Contains(w.FirstRequestWith("MODE-ONE").Model, "sonnet")

	pane.Press("BTab")
	w.Until("a looser mode", func() bool { return pane.Box().Mode != "plan" })
	relieve(w, pane, "MODE-TWO", "--", "--model", "opus")
	w.Equal("mode", pane.Box().Mode, "plan")
	w.Contains(w.FirstRequestWith("MODE-TWO").Model, "opus")
	w.Contains(w.Exits(2, "bed-down", "now", "--pane", pane.ID, "--", "--resume", "x"), "--resume cannot be given")
}

func TestTheLargestHandoffArrivesWhole(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	var doc strings.Builder
	doc.WriteString("The summary\r\n")
	for line := 0; doc.Len() < 256<<10-64; line++ {
		fmt.Fprintf(&doc, "line-%05d 引き継ぎ of a long handoff\r\n", line)
	}
	relieve(w, pane, "\ufeff"+doc.String())
	w.Equal("lines in the first request", strings.Count(w.FirstRequestWith("[bed-down]").Text, "引き継ぎ of a long handoff\n"), strings.Count(doc.String(), "\n")-1)
	w.Equal("stored copy", w.Run("bed-down", "history", "--pane", pane.ID, "--handoff", "1").Stdout == "\ufeff"+doc.String(), true)
}

func TestTheHandoffArrivesFromPlacesThatTheClientWouldSkip(t *testing.T) {
	for name, setUp := range map[string]struct{ state, flags string }{
		"restricted client": {"state", "--restricted"},
		"# in the path":     {`st#a"te`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Bare(t)
			w.Env = append(w.Env, "XDG_STATE_HOME="+w.Path("home", setUp.state))
			w.Tmux("-f", "/dev/null", "new-session", "-d", "-x", "160", "-y", "40")
			pane, _ := ready(w, setUp.flags)
			w.BedDown("now", "--pane", pane.ID)
			w.Contains(w.FirstRequestWith("[bed-down]").Text, "HANDOFF-ONE")
			w.Equal("files left in the project", w.Exits(0, "ls", ".bed-down"), "alpha.md")
		})
	}
}

func TestTwoAtOnceMakeOneSuccessor(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	codes := make([]int, 2)
	var both sync.WaitGroup
	for i := range codes {
		both.Go(func() { codes[i] = w.Run("bed-down", "now", "--pane", pane.ID).Code })
	}
	both.Wait()
	slices.Sort(codes)
	w.Equal("exit codes", codes, "[0 3]")
	w.Equal("sessions in the seat", len(historyOf(w, "alpha").Sessions), 2)
}

func TestASessionBedsItselfDownWhenItsTurnEnds(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	pane.Say("<<bash bed-down now --force>>")
	w.FirstRequestWith("--force is refused from inside")
	pane.Enter("<<bash echo BY-ITSELF > .bed-down/alpha.md && bed-down now>> <<slow 1500>> <<say LAST-WORDS>>")
	replaced(w, pane, old)
	w.FirstRequestWith("End your turn now")
	w.Contains(w.Read(old.Transcript), `"text":"LAST-WORDS"`)
	w.Contains(w.FirstRequestWith("[bed-down]").Text, "BY-ITSELF")
	w.Equal("reason", historyOf(w, "alpha").Sessions[0].Reason, "by itself")
}

func TestASessionsOwnBedDownIsCalledOff(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile func(*world.World, *world.Pane)
		rest      string
		message   string
	}{
		"by a new prompt": {func(_ *world.World, p *world.Pane) { p.Enter("wait, one more thing") }, "<<slow 3000>>", "you gave it a new prompt"},
		"by a time-out":   {func(*world.World, *world.Pane) {}, "<<slow 20000>>", "after 8 seconds, its turn has not ended"},
		"by a guard":      {func(*world.World, *world.Pane) {}, "<<bash rm .bed-down/alpha.md>>", "does not exist"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Set("@bed-down-wait-timeout", "8s")
			pane, old := ready(w, "")
			w.Tmux("select-window", "-t", "0") // or attaching would count as typing in the pane
			terminal := w.Attach(160, 40)
			pane.Enter("<<bash bed-down now>> " + test.rest)
			w.FirstRequestWith("End your turn now")
			test.meanwhile(w, pane)
			terminal.Shows(test.message)
			w.Equal("session", pane.Check().SessionID, old.SessionID)
		})
	}
}

func TestASessionsOwnBedDownWaitsForADraft(t *testing.T) {
	w := newWorld(t)
	w.Set("@bed-down-notify", "cat >>"+w.Path("events"))
	w.Set("@bed-down-wait-timeout", "6s")
	pane, old := ready(w, "")
	pane.Enter("<<bash bed-down now>> <<slow 2000>>")
	pane.Type("half a thought")
	heard(w, "needs-you", "someone is still typing")
	w.Equal("session", pane.Check().SessionID, old.SessionID)
}

func TestASuspendedSuccessorGivesAShellAndComesBack(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, "")
	next := relieve(w, pane, "first")
	pane.Press("C-z")
	pane.Shows("exit this shell to go back")
	pane.Handoff("second")
	w.Refused("it is suspended", "now", "--pane", pane.ID)
	pane.Type("exit\n")
	w.Until("the client to run again", func() bool { return pane.Client().InForeground() })
	w.Equal("session", pane.Await(session.Idle).SessionID, next.SessionID)
}
