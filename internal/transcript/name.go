package transcript

import (
	"cmp"

	"bed-down/internal/disk"
)

// The client repeats the name as it goes, and writes it first of all.
const (
	nameTail = 1 << 20
	nameHead = 64 << 10
)

// Name returns the name that a transcript gives its session, or nothing.
// It reads no more than the last MiB and the head.
func Name(path string) (string, error) {
	file, info, err := disk.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	size := info.Size()
	name, err := lastName(backward{source: file, from: max(size-nameTail, 0), to: size})
	if name != "" || err != nil || size <= nameTail {
		return name, err
	}
	return lastName(backward{source: file, to: nameHead})
}

func lastName(stretch backward) (string, error) {
	stretch.needles = []string{`"agent-name"`, `"custom-title"`}
	var agentName, title string
	err := stretch.records(func(r *record) bool {
		switch r.Type {
		case "agent-name":
			agentName = r.AgentName
		case "custom-title":
			title = cmp.Or(title, r.CustomTitle)
		}
		return agentName != ""
	})
	return cmp.Or(agentName, title), err
}
