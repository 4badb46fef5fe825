package session

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheOriginalIsReadUntilTheWorkerHasTheConversation(t *testing.T) {
	dir := t.TempDir()
	const header = `{"type":"custom-title","customTitle":"alpha"}` + "\n"
	for name, text := range map[string]string{"header": header, "whole": header + `{"type":"assistant","message":{"usage":{"input_tokens":9}}}` + "\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for files, want := range map[[2]string]bool{
		{"missing", "whole"}: true, {"header", "whole"}: true, {"whole", "whole"}: false, {"header", "header"}: false, {"header", "missing"}: false,
	} {
		if got := awaitsCopy(filepath.Join(dir, files[0]), filepath.Join(dir, files[1])); got != want {
			t.Errorf("worker and original %v: got %v", files, got)
		}
	}
}
