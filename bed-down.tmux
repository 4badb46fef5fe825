#!/bin/sh
# TPM runs this at every reload and waits for it, so a build goes to the background.
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

# The program that is there keeps the bar and the keys working while a newer one builds.
[ -x "$root/bin/bed-down" ] && "$root/bin/bed-down" load

# A release archive has no source.
if [ -f "$root/go.mod" ] && ! "$root/scripts/build.sh" --is-current; then
	nohup "$root/scripts/build-and-load.sh" </dev/null >/dev/null 2>&1 &
fi
exit 0
