#!/bin/sh
# Installs the status tools that make bench compares with into a scratch folder,
# once, and prints the folder that holds their commands.
set -eu
prefix=${TMPDIR:-/tmp}/bed-down-peers-$(id -u)

if [ ! -x "$prefix/node_modules/.bin/ccusage" ] || [ ! -x "$prefix/node_modules/.bin/ccstatusline" ]; then
	npm install --prefix "$prefix" --no-audit --no-fund ccstatusline@2.2.30 ccusage@20.0.24 >&2
fi
echo "$prefix/node_modules/.bin"
