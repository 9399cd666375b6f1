#!/bin/sh
# usage: check-executable.sh BINARY
# Checks what is promised of the Linux executable: that it is static, small, and runs in a root that holds nothing else.
set -eu

size_limit=30000000
root=.build/root

fail() {
    echo "check-executable.sh: $1" >&2
    exit 1
}

rm -rf "$root"
mkdir -p "$root/apps"
strip -o "$root/ipa-audit" "$1"

if readelf --program-headers "$root/ipa-audit" | grep -q INTERP; then
    fail "the executable is not static"
fi

size=$(wc -c <"$root/ipa-audit")
[ "$size" -le "$size_limit" ] || fail "the stripped executable has $size bytes, over the limit of $size_limit"
echo "The executable is static, and has $size bytes when stripped."

if ! chroot / true 2>/dev/null; then
    echo "It was not tried in an empty root: only a privileged user can do that."
    exit 0
fi

# Several apps start threads, and a dated waiver reads the clock and the calendar.
cp Samples/*.ipa "$root/apps"
cat >"$root/config.json" <<'END'
{
  "failOn": "never",
  "waivers": [{"rule": "unprotected-subdomain", "reason": "For the check", "expires": "2999-01-01"}]
}
END
set -- apps --jobs 2 --verbose --config config.json
inside=$(chroot "$root" /ipa-audit "$@") || fail "the executable fails in an empty root"
outside=$(cd "$root" && ./ipa-audit "$@")
[ "$inside" = "$outside" ] || fail "the report is different in an empty root"
echo "$inside" | grep -q 'until 2999-01-01' || fail "the waiver was not applied in an empty root"
echo "It gives the same report in an empty root."
