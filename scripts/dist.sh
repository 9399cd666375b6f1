#!/bin/sh
# usage: dist.sh BINARY
# Packs an installed tree as dist/ipa-audit-VERSION-SYSTEM-MACHINE.tar.gz, with a checksum beside it.
set -eu

name=$("$1" --version | tr ' ' -)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
tree=.build/dist/$name
rm -rf "$tree"
scripts/stage.sh "$1" "$tree"

# The licences of the libraries that are linked in ask that their texts travel with the executable.
licences=$tree/share/doc/ipa-audit/licences
mkdir -p "$licences" dist
for package in $(scripts/install-packages.sh --list build) libc6 libstdc++6; do
    text=/usr/share/doc/$package/copyright
    [ "$package" = pkg-config ] || [ ! -f "$text" ] || cp "$text" "$licences/$package"
done
for text in /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/LGPL-3 /usr/share/common-licenses/GPL-3; do
    [ ! -f "$text" ] || cp "$text" "$licences"
done

tar -czf "dist/$name.tar.gz" -C .build/dist "$name"
cd dist
if command -v sha256sum >/dev/null; then sha256sum "$name.tar.gz"; else shasum -a 256 "$name.tar.gz"; fi >"$name.tar.gz.sha256"
echo "Wrote dist/$name.tar.gz"
