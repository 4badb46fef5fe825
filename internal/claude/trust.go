package claude

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"bed-down/internal/disk"
	"bed-down/internal/poll"
	"bed-down/internal/proc"
)

const trustField = "hasTrustDialogAccepted"

// StateFile is where a client with this environment keeps its account and what it knows of each project.
func StateFile(environment proc.Environment) string {
	if environment.Get(ConfigDirVariable) != "" {
		return filepath.Join(string(ConfigOf(environment)), ".claude.json")
	}
	return filepath.Join(environment.Get("HOME"), ".claude.json")
}

// Trust answers the workspace trust dialog for a folder and those below it,
// and reports whether that was still to do. All else in the file is kept.
func Trust(stateFile, dir string) (changed bool, err error) {
	// Running clients rewrite the file while they hold a folder of this name.
	if lock := stateFile + ".lock"; poll.Until(3*time.Second, func() bool { return !errors.Is(os.Mkdir(lock, 0o700), fs.ErrExist) }) {
		defer func() { _ = os.Remove(lock) }()
	}
	if target, err := filepath.EvalSymlinks(stateFile); err == nil {
		stateFile = target
	}
	data, _, err := disk.Read(stateFile, 256<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if data, changed, err = switchOn(data, "projects", dir, trustField); err != nil {
		return false, fmt.Errorf("%s is damaged: %w", stateFile, err)
	}
	if !changed {
		return false, nil
	}
	return true, disk.Write(stateFile, append(data, '\n'))
}

// switchOn sets the value at a path of keys to true.
func switchOn(document json.RawMessage, path ...string) (json.RawMessage, bool, error) {
	if len(path) == 0 {
		return json.RawMessage("true"), string(document) != "true", nil
	}
	fields := map[string]json.RawMessage{}
	if len(document) > 0 {
		if err := json.Unmarshal(document, &fields); err != nil {
			return nil, false, err
		}
	}
	value, changed, err := switchOn(fields[path[0]], path[1:]...)
	if err != nil || !changed {
		return document, false, err
	}
	if fields == nil { // it was null
		fields = map[string]json.RawMessage{}
	}
	fields[path[0]] = value
	document, err = json.MarshalIndent(fields, "", "  ")
	return document, true, err
}
