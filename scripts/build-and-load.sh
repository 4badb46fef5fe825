#!/bin/sh
# The loader's background half. TPM hides all output, so this speaks through tmux.
cd -- "$(dirname -- "$0")/.." || exit

# At the server's start there may be no client yet to see a message.
say() {
	tries=0
	while [ -z "$(tmux list-clients)" ] && [ $((tries += 1)) -le 30 ]; do
		tmux list-commands >/dev/null || return
		sleep 1
	done
	text=$(printf 'bed-down: %s' "$1" | sed 's/[#%]/&&/g')
	tmux display-message -d 10000 "$text" || tmux display-message "$text"
}

fail() {
	say "$1"
	exit 1
}

# The server's PATH is often that of a login without the user's additions.
PATH=$PATH:/usr/local/go/bin:/opt/homebrew/bin:/usr/local/bin
command -v go >/dev/null || fail "cannot build: Go is not on tmux's PATH. Install Go, then reload tmux.conf"
mkdir -p bin || fail "cannot build: $PWD is read-only"

# Reloads during a build share it. A symlink is made whole or not at all, and names its maker.
if ! ln -s $$ bin/.building; then
	kill -0 "$(readlink bin/.building)" && exit 0
	ln -sfn $$ bin/.building
fi
trap 'rm -f bin/.building' EXIT

builds=0
until scripts/build.sh --is-current || [ $((builds += 1)) -gt 2 ]; do
	scripts/build.sh >bin/build.log 2>&1 || {
		rm -f bin/.building
		fail "the build failed: $(tail -n 1 bin/build.log) (see $PWD/bin/build.log)"
	}
done
problem=$(bin/bed-down load 2>&1) || fail "cannot load: $problem"
