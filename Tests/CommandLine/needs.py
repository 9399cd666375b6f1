"""What some tests need of the machine. Mark such a test with `@pytest.mark.needs("strace")`."""

import functools
import os
import subprocess
import sys

import pytest

# Each need, with a shell command that succeeds where it is met.
CHECKS = {
    "/dev/full": "test -c /dev/full",
    "fish": "command -v fish",
    "GNU parallel": "parallel --version | grep GNU",
    "lld": "command -v ld64.lld-19",
    "llvm": "command -v ld64.lld-19 dsymutil-19 && command -v llvm-symbolizer-19",
    "Linux": "test $(uname -s) = Linux",
    "man-db": "man --help | grep -e --warnings",
    "sslscan": "command -v sslscan",
    "strace": "command -v strace",
    "util-linux script": "script --version | grep util-linux",
    "zsh": "command -v zsh",
}

# There `make test` has installed every tool, so a skip would hide a fault.
IS_LINUX_CI = sys.platform == "linux" and bool(os.environ.get("CI"))


@functools.cache
def is_met(need):
    done = subprocess.run(["sh", "-c", CHECKS[need]], stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    return done.returncode == 0


def require(need):
    """Skips the running test unless the need is met. In CI on Linux, fails it."""
    if is_met(need):
        return
    if IS_LINUX_CI:
        pytest.fail(f"needs {need}, and CI on Linux skips nothing", pytrace=False)
    pytest.skip(f"needs {need}")
