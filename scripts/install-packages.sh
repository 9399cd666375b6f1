#!/bin/sh
# usage: install-packages.sh GROUP, or install-packages.sh --list GROUP
# Installs the system packages that a task needs, if any is missing. --list prints the names that Debian gives them.
set -eu

apt_packages() {
    case $1 in
    build)
        echo pkg-config libarchive-dev libxml2-dev libpsl-dev libssl-dev libdeflate-dev libyaml-dev zlib1g-dev
        # What those need in turn when they are linked statically.
        echo nettle-dev libacl1-dev liblzma-dev libzstd-dev liblz4-dev libbz2-dev
        echo libicu-dev libidn2-dev libunistring-dev
        ;;
    python) echo python3 python3-venv ;;
    test) echo git openssl perl sslscan strace unzip parallel zsh fish man-db lld-19 llvm-19 ;;
    lint) echo shellcheck ;;
    bench) echo hyperfine lld-19 openssl sslscan time unzip ;;
    samples) echo lld-19 llvm-19 openssl ;;
    *) echo "unknown group: $1" >&2 && exit 2 ;;
    esac
}

# Only what building and linting need. A test whose tool is absent is skipped.
brew_packages() {
    case $1 in
    build) echo pkgconf libarchive libxml2 libpsl openssl@3 libdeflate libyaml ;;
    lint) echo shellcheck ;;
    esac
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_with_apt() {
    missing=
    for package in $(apt_packages "$1"); do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing:$missing"
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # The list is meant to split.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

install_with_brew() {
    missing=
    for package in $(brew_packages "$1"); do
        [ -d "$(brew --prefix)/opt/$package" ] || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing:$missing"
    # shellcheck disable=SC2086 # The list is meant to split.
    brew install --quiet $missing
}

if [ "$1" = --list ]; then
    apt_packages "$2"
elif command -v apt-get >/dev/null; then
    install_with_apt "$1"
elif command -v brew >/dev/null; then
    install_with_brew "$1"
elif [ "$1" = build ] && ! pkg-config --exists libarchive libxml-2.0 libpsl libssl libdeflate yaml-0.1; then
    echo "Install pkg-config, libarchive, libxml2, libpsl, OpenSSL 3, libdeflate and libyaml, with their headers." >&2
    exit 1
fi
