#!/bin/sh
# usage: wheel.sh TREE VERSION FOLDER
# Packs an installed tree as a Python wheel in FOLDER. The wheel holds no Python: pip puts the executable in bin/.
set -eu

tree=$1 version=$2 machine=$(uname -m)
root=.build/dist/wheel
data=$root/ipa_audit-$version.data
info=$root/ipa_audit-$version.dist-info

if [ "$(uname -s)" = Darwin ]; then
    platforms=macosx_15_0_$machine
elif readelf --program-headers "$tree/bin/ipa-audit" | grep -q INTERP; then
    # It needs this machine's libraries, so the tag must promise no other system.
    platforms=linux_$machine
else
    platforms="manylinux_2_17_$machine musllinux_1_1_$machine"
fi

rm -rf "$root"
mkdir -p "$data/data" "$info"
cp -R "$tree/bin" "$data/scripts"
cp -R "$tree/share" "$data/data"

cat >"$info/METADATA" <<END
Metadata-Version: 2.1
Name: ipa-audit
Version: $version
Summary: Audits an iOS app, above all for App Transport Security risks
License: Apache-2.0. share/doc/ipa-audit/NOTICE lists the libraries that are linked in.
END

{
    echo "Wheel-Version: 1.0"
    echo "Generator: ipa-audit"
    echo "Root-Is-Purelib: false"
    for platform in $platforms; do echo "Tag: py3-none-$platform"; done
} >"$info/WHEEL"

"${PYTHON:-python3}" -m wheel pack --dest-dir "$3" "$root" >/dev/null
