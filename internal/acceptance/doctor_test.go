package acceptance

import (
	"encoding/json"
	"strings"
	"testing"

	"bed-down/internal/doctor"
	"bed-down/internal/testkit/world"
)

// diagnoses requires a problem with this topic and detail, and that it comes with a fix.
func diagnoses(w *world.World, topic, detail string) {
	w.Helper()
	result := w.Run("bed-down", "doctor", "--json")
	var findings doctor.Findings
	w.Must(json.Unmarshal([]byte(result.Stdout), &findings))
	for _, finding := range findings {
		if finding.Status == doctor.Problem && finding.Topic == topic && strings.Contains(finding.Detail, detail) && finding.Fix != "" && result.Code == 1 {
			return
		}
	}
	w.Fatalf("no problem %q: %q in %s", topic, detail, result.Stdout)
}

func TestDoctorExplainsEachMatch(t *testing.T) {
	w := newWorld(t)
	w.Set("status-right", "#{bed_down}")
	w.BedDown("load")
	report := w.Start("claude -n alpha").Fill(64000)
	w.Contains(w.BedDown("doctor"), "prefix B, W, Z, A, V", "version 2.1.328", "runs bash, not Claude Code",
		`"alpha", idle, 64,000 tokens`, "matched by the registry", report.Transcript)
}

func TestDoctorFindsWhyTheBarIsEmpty(t *testing.T) {
	t.Parallel()
	w := world.Bare(t)
	w.StandInOnly()
	diagnoses(w, "tmux", "no tmux server")
	w.Tmux("-f", "/dev/null", "new-session", "-d")
	diagnoses(w, "loader", "not loaded")
	w.Tmux("bind-key", "B", "clock-mode")
	w.Set("@bed-down-key-undo", "NoSuchKey")
	w.BedDown("load")
	diagnoses(w, "keys", "prefix B is yours")
	diagnoses(w, "keys", "is not a key")
	w.Set("status-left", "#{bed_down_all}")
	diagnoses(w, "placeholder", "set after bed-down loaded")
	w.Set("status-right", "#[bold]"+strings.Repeat("theme ", 20))
	diagnoses(w, "placeholder", "status-right was replaced")
	diagnoses(w, "width", "needs 120 columns")
	w.Set("@bed-down-auto", "always")
	diagnoses(w, "options", "@bed-down-auto")
}

func TestDoctorNoticesFormatsThatNoLongerParse(t *testing.T) {
	w := newWorld(t)
	w.StandInOnly()
	pane := w.Start("claude -n alpha")
	path, entry := pane.Fill(64000).Transcript, w.Config().EntryPath(pane.Client().PID)
	original := w.Read(path)
	w.Write(path, strings.ReplaceAll(original, `"usage"`, `"consumption"`))
	diagnoses(w, "pane "+pane.ID, "no usage that bed-down can read")
	w.Write(path, strings.ReplaceAll(original, `"assistant"`, `"model"`))
	diagnoses(w, "pane "+pane.ID, "no reply that bed-down can recognise")
	w.Write(entry, strings.ReplaceAll(w.Read(entry), "sessionId", "conversation"))
	diagnoses(w, "pane "+pane.ID, "not in a form that bed-down knows")
}
