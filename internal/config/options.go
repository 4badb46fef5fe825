// Package config names bed-down's tmux options and reads their values.
package config

// Option is a setting: a tmux option and its default.
type Option struct {
	Name    string
	Default string
}

// What a session is measured against.
var (
	Budget = Option{"@bed-down-budget", "200000"}
	Soon   = Option{"@bed-down-soon", "85"}
	Now    = Option{"@bed-down-now", "100"}
	Scale  = Option{"@bed-down-scale", "ceiling"}
)

// How the bar looks. Colours set a background too, since tmux's own bar is green.
var (
	Format        = Option{"@bed-down-format", "{gauge} {percent} {verdict}"}
	ASCII         = Option{"@bed-down-ascii", "off"}
	ColourOK      = Option{"@bed-down-colour-ok", "fg=black,bg=green"}
	ColourSoon    = Option{"@bed-down-colour-soon", "fg=black,bg=yellow"}
	ColourNow     = Option{"@bed-down-colour-now", "fg=brightwhite,bg=red,bold"}
	ColourUnknown = Option{"@bed-down-colour-unknown", "fg=black,bg=white"}
	ColourWaiting = Option{"@bed-down-colour-waiting", "fg=black,bg=cyan"}
)

// How a relief is guarded and carried out.
var (
	Handoff      = Option{"@bed-down-handoff", ""}
	MaxAge       = Option{"@bed-down-max-age", "15m"}
	MaxGrowth    = Option{"@bed-down-max-growth", "10000"}
	StartTimeout = Option{"@bed-down-start-timeout", "60s"}
	WaitTimeout  = Option{"@bed-down-wait-timeout", "10m"}
	Notify       = Option{"@bed-down-notify", ""}
)

// What sessions do by themselves.
var (
	Auto               = Option{"@bed-down-auto", "warn"}
	AutoStopBackground = Option{"@bed-down-auto-stop-background", "off"}
)

// The keys after the prefix.
var (
	KeyNow       = Option{"@bed-down-key-now", "B"}
	KeySuccessor = Option{"@bed-down-key-successor", "W"}
	KeyUndo      = Option{"@bed-down-key-undo", "Z"}
	KeyBoard     = Option{"@bed-down-key-board", "A"}
	KeyView      = Option{"@bed-down-key-view", "V"}
)

// Groups of options, so that a caller asks tmux only for those it needs.
var (
	Measuring = []Option{Budget, Soon, Now, Scale}
	Looks     = []Option{Format, ASCII, ColourOK, ColourSoon, ColourNow, ColourUnknown, ColourWaiting}
	Relieving = []Option{Handoff, MaxAge, MaxGrowth, StartTimeout, WaitTimeout, Notify}
	Automatic = []Option{Auto, AutoStopBackground}
	Keys      = []Option{KeyNow, KeySuccessor, KeyUndo, KeyBoard, KeyView}
)

// All returns every option.
func All() []Option {
	var all []Option
	for _, group := range [][]Option{Measuring, Looks, Relieving, Automatic, Keys} {
		all = append(all, group...)
	}
	return all
}

// Names lists the tmux names of the options in groups.
func Names(groups ...[]Option) []string {
	var names []string
	for _, group := range groups {
		for _, option := range group {
			names = append(names, option.Name)
		}
	}
	return names
}
