#!/bin/sh
# Installs the Claude Code release that the end-to-end tests are written against
# into a scratch folder, once, and prints the path of its executable.
set -eu
version=2.1.328
prefix=${TMPDIR:-/tmp}/bed-down-client-$version
[ "$(id -u)" = 0 ] || prefix=$prefix-$(id -u)
client=$prefix/node_modules/@anthropic-ai/claude-code/bin/claude.exe

[ -x "$client" ] || npm install --prefix "$prefix" --no-audit --no-fund "@anthropic-ai/claude-code@$version" >&2
echo "$client"
