// Package doctor looks for what keeps the bar empty or a key from working. It changes nothing.
package doctor

import (
	"fmt"
	"io"
	"slices"

	"bed-down/internal/words"
	"bed-down/tmux"
)

// Status is how a finding stands.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Note    Status = "note" // worth knowing, but nothing is broken
	Problem Status = "problem"
)

// Finding is one thing that was checked. Its JSON is a promise to other programs.
type Finding struct {
	Topic  string `json:"topic"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix"`
}

// Findings is a whole examination.
type Findings []Finding

// Examine checks the server, the program at self, the client, every pane and the fleet.
func Examine(server tmux.Server, self string) Findings {
	var f Findings
	f.checkProgram(self)
	running := f.checkTmux(server)
	if running {
		f.checkBar(server, self)
	}
	f.checkClient(self)
	if running {
		f.checkPanes(server)
	}
	f.checkFleet()
	return f
}

// Problems counts the findings that need fixing.
func (f Findings) Problems() int {
	return len(slices.DeleteFunc(slices.Clone(f), func(finding Finding) bool { return finding.Status != Problem }))
}

// Print writes each finding, with its fix beneath it.
func (f Findings) Print(out io.Writer) {
	for _, finding := range f {
		fmt.Fprintf(out, "%-8s %-12s %s\n", finding.Status, finding.Topic, words.OneLine(finding.Detail))
		if finding.Fix != "" {
			fmt.Fprintf(out, "%21s fix: %s\n", "", words.OneLine(finding.Fix))
		}
	}
}

func (f *Findings) ok(topic, format string, arguments ...any) {
	*f = append(*f, Finding{topic, OK, fmt.Sprintf(format, arguments...), ""})
}

func (f *Findings) note(topic, detail, fix string) {
	*f = append(*f, Finding{topic, Note, detail, fix})
}

func (f *Findings) problem(topic, detail, fix string) {
	*f = append(*f, Finding{topic, Problem, detail, fix})
}
