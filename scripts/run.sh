#!/bin/sh
# Loads the plugin into the user's tmux, starting one if need be.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

command -v tmux >/dev/null || {
	echo "bed-down needs tmux 3.2 or later" >&2
	exit 1
}
tmux has-session 2>/dev/null || tmux new-session -d
"$root/bin/bed-down" load
echo "bed-down is loaded. Start claude in any pane; prefix B beds it down."
if [ -z "${TMUX:-}" ] && [ -t 0 ] && [ -t 1 ]; then
	exec tmux attach
fi
