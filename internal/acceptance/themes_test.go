package acceptance

import (
	"strings"
	"testing"

	"bed-down/internal/testkit/world"
)

func TestTheRecipesInTheManual(t *testing.T) {
	for heading, shows := range map[string][]string{
		"Pane borders":    {" 0 ▰▰▰▰▱ 86% SOON ", "1 SOON"},
		"The window list": {"1:claude◐*", "▰▰▰▰▱ 86% SOON"},
		"catppuccin":      {"☾ ▰▰▰▰▱ 86% SOON"},
	} {
		t.Run(heading, func(t *testing.T) {
			w := newWorld(t)
			w.StandInOnly()
			_, recipe, _ := strings.Cut(w.Read(world.Checkout("docs/themes.md")), "## "+heading)
			_, recipe, _ = strings.Cut(recipe, "```tmux\n")
			recipe, _, _ = strings.Cut(recipe, "```")
			w.Write(w.Path("recipe.conf"), recipe)
			theme := w.Path("home/.tmux/plugins/tmux")
			w.Write(theme+"/catppuccin.tmux", "#!/bin/sh\nfor c in mauve green yellow red fg; do tmux set -g @thm_$c '#f9e2af'; done\n")
			w.Write(theme+"/utils/status_module.conf",
				`set -g "@catppuccin_status_$MODULE_NAME" "#{@catppuccin_${MODULE_NAME}_icon}#{E:@catppuccin_${MODULE_NAME}_text}"`+"\n")
			w.Tmux("source-file", w.Path("recipe.conf"))
			w.Set("@bed-down-auto", "off") // its message would cover the bar
			terminal := attachLoaded(w)
			w.Start("claude -n alpha").Fill(172000)
			for _, text := range shows {
				w.Equal("segments", strings.Count(terminal.Shows(text), "86%"), 1)
			}
		})
	}
}
