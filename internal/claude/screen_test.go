package claude

import (
	"strings"
	"testing"
)

func box(inside, footer string) string {
	return "⏵⏵ bypass permissions on, said the model\n\x1b[38;5;2m──── name ─\n\x1b[39m" + inside + "\n\x1b[0m────────\n  " + footer + "\n"
}

func TestReadScreen(t *testing.T) {
	for capture, want := range map[string]Screen{
		box("❯\u00a0\x1b[7m ", "⏸ manual mode on"):                    {AtPrompt: true, Draft: "", Mode: ModeDefault},
		box("❯ one\n  tw\x1b[7mo", "⏵⏵ accept edits on"):              {AtPrompt: true, Draft: "one\ntwo", Mode: "acceptEdits"},
		box("❯ \x1b[7mT\x1b[0;2mry a suggestion", "⏸ plan mode on"):   {AtPrompt: true, Draft: "", Mode: "plan"},
		box("> ", "? for shortcuts"):                                  {AtPrompt: true, Draft: "", Mode: ModeDefault},
		box("❯ ", "enter to return"):                                  {AtPrompt: false, Draft: "", Mode: ""},
		"────────\n Do you want to proceed?\n ❯ Yes\n──── name ─\n\n": {},
		"$ ": {},
	} {
		if got := ReadScreen(capture); got != want {
			t.Errorf("%q: got %+v, want %+v", capture, got, want)
		}
	}
}

func TestWhatTheScreenDoesNotShowIsSaidToBeHidden(t *testing.T) {
	for capture, want := range map[string]string{
		"─── ↑ 9 more ─── a ─\n  line\n────\n":       "longer than",
		"─── a ─\n❯ line\n─── ↓ 9 more ──\n":         "longer than",
		box("❯ [Pasted text #1 +29 lines]", ""):      "a paste",
		" hint · draft stashed\n─── a ─\n❯ \n────\n": "stashed",
		box("! ls", ""): "shell mode",
		"────\n Showing detailed transcript · ctrl+o\n": "transcript view",
	} {
		if got := ReadScreen(capture).Hidden; !strings.Contains(got, want) {
			t.Errorf("%q: got %q", capture, got)
		}
	}
}

func FuzzReadScreen(f *testing.F) {
	f.Add(box("❯ a", "⏸ plan mode on"))
	f.Fuzz(func(t *testing.T, capture string) {
		if got := ReadScreen(capture); got.AtPrompt && !strings.Contains(capture, "\x1b") && !strings.Contains(capture, "─") {
			t.Fatalf("a prompt with no box: %+v", got)
		}
	})
}
