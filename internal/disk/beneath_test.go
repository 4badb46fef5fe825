package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReadBeneathTakesOnlyPlainFiles(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	if err := errors.Join(Write(at("sub/file"), []byte("abc")), Write(at("large"), []byte("abcd")),
		os.Symlink("sub/file", at("link")), os.Symlink("sub", at("through")), syscall.Mkfifo(at("pipe"), 0o600)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]error{
		"sub/file": nil, "large": ErrTooLarge, "link": ErrLink, "through/file": ErrLink,
		"pipe": ErrNotRegular, "sub": ErrNotRegular, "../x": fs.ErrInvalid, "none": fs.ErrNotExist,
	} {
		data, _, err := ReadBeneath(dir, name, 3)
		if readable := want == nil || name == "large"; !errors.Is(err, want) || readable != (string(data) == "abc") {
			t.Errorf("%s: got %q, %v; want %v", name, data, err, want)
		}
	}
}
