#!/bin/sh
# Runs every fuzz target for a while: fuzz.sh [TIME], such as 5000x or 10m.
set -eu
cd -- "$(dirname -- "$0")/.."

targets=$(grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' cmd internal tmux | sed 's|/[^/]*:func |:|')
for target in $targets; do
	echo "$target"
	go test "./${target%:*}" -run '^$' -fuzz "^${target#*:}\$" -fuzztime "${1:-5000x}" -fuzzminimizetime 100x
done
