#!/bin/sh
# Prints the version of this checkout: its tag, else its commit.
cd -- "$(dirname -- "$0")/.." || exit
if [ -e .git ] && version=$(git describe --tags --always --dirty 2>/dev/null); then
	echo "${version#v}"
else
	echo unknown
fi
