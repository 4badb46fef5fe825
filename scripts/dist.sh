#!/bin/sh
# Writes a release archive for each target, and their checksums.
# Usage: dist.sh [FOLDER [OS/ARCH...]]
set -eu
cd -- "$(dirname -- "$0")/.."

mkdir -p "${1:-dist}"
out=$(CDPATH='' cd -- "${1:-dist}" && pwd)
[ $# -gt 0 ] && shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
version=$(scripts/version.sh)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for target; do
	os=${target%/*} arch=${target#*/}
	tree=$stage/$os-$arch/bed-down
	GOOS=$os GOARCH=$arch scripts/build.sh "$tree/bin"
	rm "$tree/bin/.built"
	cp -R bed-down.tmux README.md docs "$tree/"
	tar -czf "$out/bed-down_${version}_${os}_$arch.tar.gz" -C "$tree/.." bed-down
done

cd "$out"
if command -v sha256sum >/dev/null; then set -- sha256sum; else set -- shasum -a 256; fi
"$@" "bed-down_${version}_"*.tar.gz >"bed-down_${version}_checksums.txt"
echo "$out"/"bed-down_${version}_"*
