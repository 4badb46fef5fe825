package acceptance

import (
	"os"
	"testing"

	"bed-down/internal/session"
	"bed-down/internal/testkit/world"
)

// remembers requires that the pane holds the old session, with its whole conversation.
func remembers(w *world.World, pane *world.Pane, old session.Report) {
	w.Helper()
	w.Until("the old session", func() bool { return pane.Check().SessionID == old.SessionID })
	w.Equal("name", pane.Await(session.Idle).Name, old.Name)
	pane.Say("STILL-THERE")
	w.Contains(w.FirstRequestWith("STILL-THERE").Text, "OLD-CONVERSATION")
}

func TestUndoBringsBackTheConversationAndCanBeUndone(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "--model sonnet")
	w.Refused("nothing to undo", "undo", "--pane", pane.ID)
	next := relieve(w, pane, "first", "--", "--model", "haiku")
	pane.Enter("<<slow 2500>>")
	pane.Await(session.Busy)
	w.Refused("it is busy", "undo", "--pane", pane.ID)
	pane.Await(session.Idle)

	w.Contains(w.BedDown("undo", "--pane", pane.ID), `"alpha" is back`)
	remembers(w, pane, old)
	w.Contains(w.FirstRequestWith("STILL-THERE").Model, "sonnet")
	w.BedDown("undo", "--pane", pane.ID)
	w.Equal("session after undoing the undo", pane.Check().SessionID, next.SessionID)
}

func TestUndoWorksFromThePanesShellAndSparesOtherPrograms(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	relieve(w, pane, "first")
	pane.Exit()
	pane.Type("sleep 600\n")
	w.Until("the program", func() bool { return pane.Format("#{pane_current_command}") == "sleep" })
	w.Refused("something else is running", "undo", "--pane", pane.ID)
	pane.Press("C-c")
	pane.Type("export LATER=export; bed-down undo\n")
	remembers(w, pane, old)
	_, environment := commandOf(w, pane)
	w.Equal("the shell's export", environment.Get("LATER"), "export")
	w.Refused("is back already", "undo", "--pane", pane.ID)
	pane.Exit()
	w.Until("another undo", func() bool { return w.Run("bed-down", "undo", "--pane", pane.ID).Code == 0 })
	w.Equal("session", pane.Check().SessionID, old.SessionID)
}

func TestInlineSettingsAreNeverStoredAndSurviveAnUndo(t *testing.T) {
	w := newWorld(t)
	const inline = `{"env":{"TOKEN":"t0psecret"}}`
	pane, _ := ready(w, "--settings '"+inline+"'")
	w.Lacks(w.BedDown("now", "--dry-run", "--pane", pane.ID), "t0psecret")
	relieve(w, pane, "first")
	w.BedDown("undo", "--pane", pane.ID)
	arguments, _ := commandOf(w, pane)
	w.Equal("last argument", arguments[len(arguments)-1], inline)
	w.Exits(1, "grep", "-r", "t0psecret", w.Path("home/state"))
}

func TestABadFlagBringsTheOldSessionBack(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID, "--", "--no-such-flag"), "unknown option '--no-such-flag'", "was resumed")
	remembers(w, pane, old)
	w.Refused("nothing to undo", "undo", "--pane", pane.ID)
	w.BedDown("now", "--pane", pane.ID) // the same handoff, since nobody has read it
}

func TestABrokenInstallBringsTheOldSessionBack(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	w.Write(w.Path("bin/claude"), "#!/bin/sh\necho 'cannot find module' >&2\nexit 7\n")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID), "status 7: cannot find module", "was resumed")
	remembers(w, pane, old)
}

func TestWhenNothingStartsThePaneSurvivesAndUndoWorksLater(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	w.Exits(0, "cp", world.Program("claude"), w.Path("bin/claude"))
	pane, old := ready(w, "")
	w.Must(os.Remove(w.Path("bin/claude")))
	w.Write(w.Path("bin/claude"), "#!/bin/sh\nexit 7\n")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID), "status 7", "bed-down undo --pane "+pane.ID)
	w.Contains(w.BedDown("clean"), "undo can still bring it back")
	w.Must(os.Remove(w.Path("bin/claude")))
	w.Until("undo", func() bool { return w.Run("bed-down", "undo", "--pane", pane.ID).Code == 0 })
	remembers(w, pane, old)
}

func TestASuccessorThatHangsIsEndedAndOneAtADialogIsNot(t *testing.T) {
	w := newWorld(t)
	pane, old := ready(w, "")
	w.Quirk("hang")
	w.Set("@bed-down-start-timeout", "4s")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID), "showed nothing for 4 seconds", "was resumed")
	remembers(w, pane, old)

	w.Quirk("dialog")
	w.Set("@bed-down-start-timeout", "60s")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID), "is waiting at a dialog")
	pane.Press("Enter")
	w.FirstRequestWith("HANDOFF-ONE")
	replaced(w, pane, old)
	w.BedDown("undo", "--pane", pane.ID)
	w.Equal("session after undo", pane.Check().SessionID, old.SessionID)
}

func TestTheRealClientsDialogIsReportedAndDecliningItResumes(t *testing.T) {
	w := newWorld(t)
	w.RealOnly()
	pane, old := ready(w, "")
	w.Contains(w.Exits(1, "bed-down", "now", "--pane", pane.ID, "--", "--add-dir", w.Path("requests")), "is waiting at a dialog")
	pane.Shows("No, exit")
	pane.Press("Enter")
	remembers(w, pane, old)
}

func TestUndoDoesNotResumeASessionUnderItsSuccessorsSettings(t *testing.T) {
	w := newWorld(t)
	pane, _ := ready(w, `--settings '{"permissions":{"deny":["WebFetch"]}}'`)
	relieve(w, pane, "first", "--", "--settings", "{}")
	w.Refused("its --settings was not stored", "undo", "--pane", pane.ID)
}
