#!/bin/sh
# usage: dist.sh BINARY
# Packs an installed tree into dist/, as a tarball and as a Python wheel, each with a checksum beside it.
set -eu

version=$("$1" --version | cut -d ' ' -f 2)
name=ipa-audit-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
tree=.build/dist/$name
rm -rf .build/dist dist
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
scripts/wheel.sh "$tree" "$version" dist

cd dist
for file in *; do
    if command -v sha256sum >/dev/null; then sha256sum "$file"; else shasum -a 256 "$file"; fi >"$file.sha256"
    echo "Wrote dist/$file"
done
