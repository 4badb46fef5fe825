package world

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// ClientVariable names a real Claude Code for the tests to use in place of the stand-in.
const ClientVariable = "BED_DOWN_CLIENT"

// binDir holds the programs under test and, as "claude", the client.
var binDir string

// Checkout returns a path in the repository.
func Checkout(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "../../..", filepath.Join(parts...))
}

// Program returns the path of a built program.
func Program(name string) string {
	return filepath.Join(binDir, name)
}

// Real reports whether the client is the real one.
func Real() bool {
	return os.Getenv(ClientVariable) != ""
}

// Main builds the programs and runs a package's tests. Call it from TestMain.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "bed-down-bin")
	if err == nil {
		binDir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		err = build()
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func build() error {
	if output, err := exec.Command(Checkout("scripts/build.sh"), binDir).CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	if Real() {
		return os.Symlink(os.Getenv(ClientVariable), Program("claude"))
	}
	return Build(Program("claude"), "./internal/testkit/standin")
}

// Build compiles one package of the repository.
func Build(output string, arguments ...string) error {
	build := exec.Command("go", append([]string{"build", "-trimpath", "-buildvcs=false", "-o", output}, arguments...)...)
	build.Dir, build.Env = Checkout(), append(os.Environ(), "CGO_ENABLED=0")
	if complaint, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", output, err, complaint)
	}
	return nil
}
