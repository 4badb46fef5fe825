package claude

import "slices"

// Mode is a permission mode, as --permission-mode takes it. Empty means unknown.
type Mode string

// The modes that bed-down treats apart.
const (
	ModeDefault Mode = "default"
	ModeBypass  Mode = "bypassPermissions"
)

type modeFacts struct {
	mode   Mode
	label  string
	footer string
}

// From the strictest to the loosest. dontAsk denies what default would ask about.
var modes = []modeFacts{
	{"plan", "plan mode", "plan mode on"},
	{"dontAsk", "don't ask", "don't ask"},
	{ModeDefault, "manual mode", "manual mode on"},
	{"acceptEdits", "accept edits", "accept edits on"},
	{"auto", "auto mode", "auto mode on"},
	{ModeBypass, "bypass permissions", "bypass permissions on"},
}

func (m Mode) rank() int {
	if m == "manual" {
		m = ModeDefault
	}
	return slices.IndexFunc(modes, func(facts modeFacts) bool { return facts.mode == m })
}

// Stricter returns the mode that allows less. A mode that is not known gives way to one that is.
func Stricter(a, b Mode) Mode {
	if b != "" && (a.rank() < 0 || b.rank() >= 0 && b.rank() < a.rank()) {
		return b
	}
	return a
}

// Label names the mode as the client's footer does.
func (m Mode) Label() string {
	if rank := m.rank(); rank >= 0 {
		return modes[rank].label
	}
	return string(m)
}

// InMode returns the flags that start a client in this mode.
func (f Flags) InMode(mode Mode) Flags {
	const skip = "--dangerously-skip-permissions"
	switch {
	case mode == "":
		return f
	case f.Has(skip) && mode == ModeBypass:
		return f.Without("--permission-mode")
	case f.Has(skip):
		// That flag would win over the mode; this one only keeps bypass within reach.
		f = f.Without(skip).With(Flag{"--allow-dangerously-skip-permissions"})
	}
	return f.With(Flag{"--permission-mode", string(mode)})
}

// Mode returns the mode that the flags start a client in, if they name one.
func (f Flags) Mode() Mode {
	if f.Has("--dangerously-skip-permissions") {
		return ModeBypass
	}
	return Mode(f.Value("--permission-mode"))
}
