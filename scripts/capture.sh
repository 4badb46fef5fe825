#!/bin/sh
# Prints the bar and the board as the demo shows them in a real tmux.
# With --readme, puts them into the README between its capture comments instead.
set -eu
self=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)/capture.sh
root=${self%/scripts/capture.sh}

# The demo is attached inside a pane of a second server, where a popup can be captured.
camera() {
	tmux -u -S "$HOME/camera" "$@"
}

await() {
	tries=0
	until camera capture-pane -p | grep -qF -- "$1"; do
		tries=$((tries + 1))
		if [ "$tries" -gt 300 ]; then
			echo "bed-down: the demo never showed \"$1\"" >&2
			exit 1
		fi
		sleep 0.1
	done
}

case ${1:-} in
--inside)
	trap 'camera kill-server' EXIT
	tmux set-option -g status on
	camera -f /dev/null start-server \; set-option -g status off \; \
		new-session -d -x 100 -y 26 "env -u TMUX tmux -u -S '$DEMO_SOCKET' attach" \; resize-window -x 100 -y 26
	await '% NOW'
	bar=$(camera capture-pane -p | tail -n 1)
	camera send-keys C-b A
	# The preview and the subagents follow the first frame, in either order.
	await 'guards pass'
	await 'backfill'
	await 'compaction'
	camera capture-pane -p
	printf '%s\n' "$bar"
	;;
--readme)
	if ! grep -qx '<!-- capture -->' "$root/README.md" || ! grep -qx '<!-- /capture -->' "$root/README.md"; then
		echo "bed-down: README.md lacks the lines <!-- capture --> and <!-- /capture -->" >&2
		exit 1
	fi
	CAPTURE=$("$self")
	export CAPTURE
	readme=$(awk '
		$0 == "<!-- /capture -->" { inside = 0 }
		!inside { print }
		$0 == "<!-- capture -->" { inside = 1; print "```text\n" ENVIRON["CAPTURE"] "\n```" }
	' "$root/README.md")
	printf '%s\n' "$readme" >"$root/README.md"
	;;
'')
	[ -n "${BED_DOWN_BIN:-}" ] || "$root/scripts/build.sh" --is-current || "$root/scripts/build.sh"
	LC_ALL=C.UTF-8 "$root/scripts/demo.sh" "$self" --inside
	;;
*)
	echo "usage: scripts/capture.sh [--readme]" >&2
	exit 2
	;;
esac
