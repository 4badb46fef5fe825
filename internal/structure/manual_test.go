package structure

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bed-down/internal/complete"
	"bed-down/internal/config"
	"bed-down/internal/loader"
	"bed-down/internal/testkit/world"
)

func manual(w *world.World) string {
	pages, _ := filepath.Glob(world.Checkout("docs/*.md"))
	var text strings.Builder
	for _, page := range pages {
		text.WriteString(w.Read(page))
	}
	return text.String()
}

// inSource returns the first group of each match in the product's Go files, by folder.
func inSource(w *world.World, pattern string) map[string][]string {
	found, expression := map[string][]string{}, regexp.MustCompile(pattern)
	for _, root := range []string{"cmd", "internal"} {
		w.Must(filepath.WalkDir(world.Checkout(root), func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testkit/") {
				for _, match := range expression.FindAllStringSubmatch(w.Read(path), -1) {
					dir, _ := filepath.Rel(world.Checkout(), filepath.Dir(path))
					found[dir] = append(found[dir], match[1])
				}
			}
			return err
		}))
	}
	return found
}

func TestTheManualHasEveryOptionAndKey(t *testing.T) {
	w := world.Bare(t)
	text := manual(w)
	for _, option := range config.All() {
		if row := "| `" + option.Name + "` | `" + option.Default + "` |"; option.Default != "" && !strings.Contains(text, row) {
			t.Errorf("no row %s", row)
		}
	}
	for _, names := range inSource(w, `"(@bed[-_]down[-_a-z]*)"`) {
		for _, name := range names {
			if !strings.Contains(text, name) {
				t.Errorf("%s is not in docs/", name)
			}
		}
	}
	for _, key := range loader.Keys() {
		w.Contains(text, "prefix "+key.Option.Default)
	}
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	w := world.Bare(t)
	usage := strings.Split(manual(w), "\n")
	offers := func(words ...string) []string {
		return strings.Fields(w.BedDown(append([]string{complete.Command}, words...)...))
	}
	commands := 0
	var visit func(path []string)
	visit = func(path []string) {
		if strings.Contains(w.BedDown(append(path, "--help")...), "<command>") {
			for _, child := range offers(append(path, "")...) {
				visit(append(slices.Clone(path), child))
			}
			return
		}
		commands++
		for _, flag := range append(offers(append(path, "--")...), "") {
			command := "bed-down " + strings.Join(path, " ")
			documented := func(line string) bool { return strings.Contains(line, command) && strings.Contains(line, flag) }
			if flag != "--help" && flag != "--version" && !slices.ContainsFunc(usage, documented) {
				t.Errorf("no line of docs/ has %s %s", command, flag)
			}
		}
	}
	if visit(nil); commands < 30 {
		t.Fatalf("found only %d commands", commands)
	}
}

func TestTheManualHasEveryStoredFormat(t *testing.T) {
	w := world.Bare(t)
	formats := w.Read(world.Checkout("docs/formats.md"))
	for dir, fields := range inSource(w, `(Version) +int +.json:"version"`) {
		// disk checks the others' versions, and has no format of its own.
		if rows := strings.Count(formats, "| `"+dir+"` |"); rows < len(fields) && dir != "internal/disk" {
			t.Errorf("%s has %d versioned formats, and docs/formats.md lists %d", dir, len(fields), rows)
		}
	}
}

func TestEveryPageIsLinkedAndEveryLinkLeadsSomewhere(t *testing.T) {
	w := world.Bare(t)
	pages, _ := filepath.Glob(world.Checkout("docs/*.md"))
	for _, page := range append(pages, world.Checkout("README.md")) {
		if filepath.Base(page) != "README.md" {
			w.Contains(w.Read(world.Checkout("README.md")), "(docs/"+filepath.Base(page))
		}
		for _, link := range regexp.MustCompile(`\]\(([^)#]+)`).FindAllStringSubmatch(w.Read(page), -1) {
			if w.Read(filepath.Join(filepath.Dir(page), link[1])) == "" {
				t.Errorf("%s links to %s", page, link[1])
			}
		}
	}
}
