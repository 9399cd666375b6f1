#!/bin/sh
# usage: check-wheel.sh WHEEL
# Installs the wheel with pip and with pipx, outside the checkout and without an index, and audits a sample with each.
set -eu

python=$(command -v "${PYTHON:-python3}")
case $python in /*) ;; *) python=$PWD/$python ;; esac
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp "$1" Samples/OptIn.ipa "$folder"
wheel=$folder/$(basename "$1")
cd "$folder"

fail() {
    echo "check-wheel.sh: $1" >&2
    exit 1
}

# The sample is meant to fail its gate.
audit() {
    status=0
    env -i "$1" OptIn.ipa >report.txt || status=$?
    [ "$status" -eq 1 ] || fail "$1 ended with status $status"
    grep -q unprotected-subdomain report.txt || fail "$1 did not audit the sample"
}

"$python" -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check --no-index "$wheel"
audit venv/bin/ipa-audit

PIPX_HOME=$folder/pipx PIPX_BIN_DIR=$folder/bin PIPX_MAN_DIR=$folder/man "$python" -m pipx install --quiet "$wheel" >/dev/null
audit bin/ipa-audit
[ -f man/man1/ipa-audit.1 ] || fail "pipx did not install the man page"
echo "The wheel installs with pip and with pipx, and audits the sample."
