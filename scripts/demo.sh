#!/bin/sh
# Opens a private tmux server with stand-in sessions that fill up. It needs no account, and
# sees nothing of the user's own tmux or Claude Code. Given a command, it runs that in place
# of attaching, with the sessions holding still. Leaving ends the server and removes its files.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
programs=${BED_DOWN_BIN:-$root/bin}

fail() {
	echo "bed-down: $1" >&2
	exit 1
}
tmux=$(command -v tmux) || fail "the demo needs tmux 3.2 or later"
[ -x "$programs/bed-down-board" ] || fail "the programs are not built; run: make demo"
[ $# -gt 0 ] || { [ -t 0 ] && [ -t 1 ]; } || fail "the demo needs a terminal"

stage=$(mktemp -d /tmp/bed-down-demo.XXXXXX) # a socket's path must be short
stage=$(cd "$stage" && pwd -P)
socket=$stage/tmux
trap '"$tmux" -S "$socket" kill-server 2>/dev/null || true; cd /; rm -rf "$stage"' EXIT
trap 'exit 130' HUP INT TERM

mkdir "$stage/bin" "$stage/project"
ln -s "$tmux" "$stage/bin/tmux"
for program in standin:claude demo:demo; do
	(cd "$root" && CGO_ENABLED=0 go build -trimpath -buildvcs=false -o "$stage/bin/${program#*:}" "./internal/testkit/${program%:*}")
done
cd "$stage/project"

sealed() {
	env -i HOME="$stage" PATH="$stage/bin:$programs:/usr/bin:/bin" SHELL=/bin/sh TMPDIR="$stage" XDG_RUNTIME_DIR="$stage" \
		TERM="${TERM:-xterm-256color}" TERMINFO="${TERMINFO:-}" LANG="${LC_ALL:-${LANG:-C.UTF-8}}" TZ="${TZ:-:/etc/localtime}" \
		NO_COLOR="${NO_COLOR:-}" EDITOR="$(command -v "${EDITOR:-vi}" || echo vi)" \
		TMUX="$socket,0,0" DEMO_SOCKET="$socket" STANDIN_RULES="$stage/rules.json" "$@"
}

cat >"$stage/tmux.conf" <<'CONF'
set -g mouse on
set -s escape-time 20
set -g status 2
set -g status-interval 1
set -g status-style default
set -g status-left '#[reverse,bold] DEMO #[default] '
set -g status-right '#{bed_down_all}  #{bed_down}'
set -g status-right-length 60
set -g window-status-format '#{bed_down_window}#W'
set -g window-status-current-format '#{bed_down_window}#[bold,underscore]#W#[default]'
set -g status-format[1] '#[dim] Pretend sessions. C-b then: A board, B bed down, Z undo, V handoff, d leave'
set -g @bed-down-max-age 24h
CONF

sealed tmux -u -S "$socket" -f "$stage/tmux.conf" new-session -d -s demo -x 100 -y 30
sealed demo cast
sealed tmux kill-window -t demo:0 \; select-window -t demo:api
sealed bed-down load
sealed bed-down tick

if [ $# -gt 0 ]; then
	sealed "$@"
else
	sealed tmux run-shell -b 'demo feed >/dev/null 2>&1 || true'
	sealed env -u TMUX tmux -u -S "$socket" attach
fi
