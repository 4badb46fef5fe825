#!/bin/sh
# Builds the programs into bin/, or into the folder given. With --is-current, only says whether bin/ is up to date.
set -eu
cd -- "$(dirname -- "$0")/.."

if [ "${1:-}" = --is-current ]; then
	[ -x bin/bed-down ] && [ -f bin/.built ] && [ -z "$(find cmd internal tmux go.mod go.sum -newer bin/.built | head -n 1)" ]
	exit
fi

out=${1:-bin}
mkdir -p "$out"
# Its date is the build's start, so an edit made during the build counts as newer.
stage=$(mktemp -d "$out/.stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT
: >"$stage/.built"

CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$(scripts/version.sh)" -o "$stage/" ./cmd/...

# A rename never shows tmux half a program.
for file in "$stage"/bed-down* "$stage/.built"; do
	mv -f "$file" "$out/"
done
ln -sf bed-down "$out/ctx-check"
ln -sf bed-down "$out/wake-successor"
