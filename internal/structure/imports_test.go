// Package structure holds the tests of the repository itself: its layers and its manual.
package structure

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

func goList(t *testing.T, arguments ...string) []string {
	t.Helper()
	list := exec.Command("go", append([]string{"list"}, arguments...)...)
	list.Dir, list.Env = world.Checkout(), append(list.Environ(), "CGO_ENABLED=0") // as it is built
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestTheHotProgramLinksNothingHeavy(t *testing.T) {
	allowed := []string{"bed-down", "github.com/alecthomas/kong", "github.com/mattn/go-isatty", "github.com/adrg/xdg", "golang.org/x/sys"}
	for _, line := range goList(t, "-deps", "-f", "{{.ImportPath}} {{with .Module}}{{.Path}}{{end}}", "./cmd/bed-down") {
		path, module, _ := strings.Cut(line, " ")
		heavy := slices.Contains([]string{"net", "net/http", "crypto", "runtime/cgo", "testing"}, path)
		if heavy || module != "" && !slices.Contains(allowed, module) {
			t.Errorf("cmd/bed-down links %s", path)
		}
	}
}

// The rows of the table in docs/development.md, from the top.
func layers(w *world.World) map[string]int {
	_, table, _ := strings.Cut(w.Read(world.Checkout("docs/development.md")), "## Layers")
	table, _, _ = strings.Cut(table, "\n## ")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		if cells := strings.Split(line, "|"); len(cells) > 2 {
			for _, name := range strings.FieldsFunc(cells[1], func(r rune) bool { return strings.ContainsRune("`, ", r) }) {
				rows[name] = row
			}
		}
	}
	return rows
}

func TestAPackageImportsOnlyFromRowsBelowItsOwn(t *testing.T) {
	rows := layers(world.Bare(t))
	layerOf := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "bed-down/"), "internal/"), "/")
		return name
	}
	for _, line := range goList(t, "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...") {
		paths := strings.Fields(line)
		own := layerOf(paths[0])
		if rows[own] == 0 {
			t.Errorf("docs/development.md gives %s no row", own)
		}
		for _, path := range paths[1:] {
			if other := layerOf(path); strings.HasPrefix(path, "bed-down/") && other != own && rows[other] <= rows[own] {
				t.Errorf("%s imports %s, which is not below it", paths[0], path)
			}
		}
	}
}
