package report

import (
	"os"
	"path/filepath"

	"bed-down/internal/disk"
	"bed-down/internal/fault"
	"bed-down/internal/transcript"
)

// Save writes encoded reports to path in one step, since others poll for the
// file. It never replaces a file that they were read from, or any transcript.
func Save(path string, encoded []byte, reports []Damage) error {
	target, err := os.Stat(path)
	if err != nil {
		return disk.Write(path, encoded)
	}
	if stdout, _ := os.Stdout.Stat(); os.SameFile(stdout, target) {
		_, err = os.Stdout.Write(encoded) // /dev/stdout may lead to a log that is being appended to
		return err
	}
	if !target.Mode().IsRegular() {
		return os.WriteFile(path, encoded, 0o600) // a pipe or a device must not be renamed over
	}
	reading, _ := transcript.Read(path)
	precious := reading.State == transcript.Measured || reading.State == transcript.Compacted
	for _, damage := range reports {
		source, _ := os.Stat(damage.source)
		precious = precious || os.SameFile(source, target)
	}
	if precious {
		return fault.Refused("not writing over %s: it is a transcript or the report's own input", path).Advise("give --output another file")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	if err := disk.Write(path, encoded); err != nil {
		return err
	}
	return os.Chmod(path, target.Mode().Perm())
}
