#!/bin/sh
# usage: stage.sh BINARY PREFIX, or stage.sh --remove PREFIX
# Puts the executable, its man page, its completions and its licence under PREFIX, or takes them away.
set -eu

binary=$1 prefix=$2

# Writes what the command prints to a path under the prefix.
place() {
    target=$prefix/$1
    shift
    rm -f "$target"
    [ "$binary" != --remove ] || return 0
    mkdir -p "$(dirname "$target")"
    "$@" >"$target"
}

umask 022
place bin/ipa-audit cat "$binary"
place share/man/man1/ipa-audit.1 "$binary" manual
place share/bash-completion/completions/ipa-audit "$binary" completions bash
place share/zsh/site-functions/_ipa-audit "$binary" completions zsh
place share/fish/vendor_completions.d/ipa-audit.fish "$binary" completions fish
place share/doc/ipa-audit/LICENSE cat LICENSE
place share/doc/ipa-audit/NOTICE cat NOTICE
[ "$binary" != --remove ] || exit 0

chmod 755 "$prefix/bin/ipa-audit"
if command -v strip >/dev/null; then strip "$prefix/bin/ipa-audit"; fi
