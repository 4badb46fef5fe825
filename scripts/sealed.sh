#!/bin/sh
# Runs a command away from the user's own Claude Code and tmux: in a scratch
# HOME, with none of their variables and, where Linux allows it, no network.
set -eu
cd -- "$(dirname -- "$0")/.."
go mod download

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

set -- env -i HOME="$home" TMUX_TMPDIR="$home" PATH="$PATH" LANG=C.UTF-8 \
	GOCACHE="$(go env GOCACHE)" GOMODCACHE="$(go env GOMODCACHE)" GOPROXY=off GOFLAGS=-buildvcs=false \
	BED_DOWN_CORPUS="${BED_DOWN_CORPUS:-}" BED_DOWN_CLIENT="${BED_DOWN_CLIENT:-}" BED_DOWN_PEERS="${BED_DOWN_PEERS:-}" "$@"

if [ "$(id -u)" = 0 ] && command -v ip >/dev/null && unshare -n true 2>/dev/null; then
	unshare -n sh -c 'ip link set lo up && exec "$@"' sh "$@"
else
	"$@"
fi
