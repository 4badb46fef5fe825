package proc

import (
	"encoding/binary"
	"slices"
	"strings"
)

// parseProcArgs reads macOS's kern.procargs2: a count, the executable's path,
// padding, the arguments, then the environment up to an empty string.
// It builds on every system so that it is tested on every system.
func parseProcArgs(data []byte) (executable string, arguments []string, environment Environment) {
	if len(data) < 4 {
		return "", nil, nil
	}
	executable, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(int(binary.LittleEndian.Uint32(data)), len(words))
	arguments, environment = words[:count], words[count:]
	if end := slices.Index(environment, ""); end >= 0 {
		environment = environment[:end]
	}
	return executable, arguments, environment
}
