"""Executables that are full of calls of interest."""

import struct
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inputs import APP, OPT_OUT, Member, bundle, downloaded

STUBS = Path(__file__).resolve().parent.parent / "Samples/Stubs"
# One function in this many lowers TLS.
FAULT_INTERVAL = 100

# It keeps a version in a stack slot across a branch, sets it, and makes a URL from a C string.
FUNCTION = """
_f{number}:
    stp x29, x30, [sp, #-32]!
    mov x29, sp
    mov w8, #{version}
    str w8, [sp, #16]
    cbz x0, 1f
    bl _work
1:  ldr w1, [sp, #16]
    bl _sec_protocol_options_set_min_tls_protocol_version
    adrp x2, Lurl@PAGE
    add x2, x2, Lurl@PAGEOFF
    str x2, [sp]
    mov w1, #10002
    bl _curl_easy_setopt
    ldp x29, x30, [sp], #32
    ret
"""
URL = '.cstring\nLurl: .asciz "http://api.example.com/v1"\n'


def assembled(source: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "code.s").write_text(source)
        subprocess.run(["clang", "--target=arm64-apple-ios18", "-c", "code.s"], cwd=folder, check=True)
        linker = "ld64.lld-19 -arch arm64 -platform_version ios 18 18 -dylib -undefined dynamic_lookup -fixup_chains"
        subprocess.run([*linker.split(), "code.o", STUBS / "System.tbd", "-o", "code"], cwd=folder, check=True)
        return Path(folder, "code").read_bytes()


def with_functions(count: int) -> Iterator[Member]:
    functions = (
        FUNCTION.format(number=number, version=0x303 if number % FAULT_INTERVAL else 0x301) for number in range(count)
    )
    yield from bundle(OPT_OUT, executable=assembled("".join(functions) + URL))


def tangled_code() -> Iterator[Member]:
    """Frameworks of functions whose paths never agree, so that each meets the limit on work."""
    branches = "".join(f"cbz x0, 1f\nstr x19, [sp, #{8 * n}]\nadd x19, x19, #1\n1:\n" for n in range(400))
    maze = f"mov x19, #1\n2:\n{branches}cbz x2, 2b\nb _SSLSetProtocolVersionMin\n"
    library = assembled("".join(f"_f{number}:\n{maze}" for number in range(100)))
    yield from bundle({})
    for number in range(50):
        yield f"Payload/Shop.app/Frameworks/K{number}.framework/K{number}", library


class Library(NamedTuple):
    """The largest file of a wheel."""

    name: str
    requirement: str

    def as_app(self) -> Iterator[Member]:
        yield from bundle(OPT_OUT)
        for wheel in downloaded([self.requirement]):
            largest = max(wheel.infolist(), key=lambda member: member.file_size)
            yield from bundle({}, f"{APP}/Frameworks/{self.name}.framework", wheel.read(largest))


# From the least code to the most.
LIBRARIES = [Library("frida", "frida==17.26.2"), Library("QtWebEngineCore", "PyQt6-WebEngine-Qt6==6.140.1")]


def code_size(app: Path) -> int:
    """The size of the __text section of the app's largest file, which is a thin 64-bit Mach-O."""
    with zipfile.ZipFile(app) as archive, archive.open(max(archive.infolist(), key=lambda m: m.file_size)) as file:
        commands = file.read(4096)
    section = commands.index(b"__text".ljust(16, b"\0") + b"__TEXT")
    return int(struct.unpack_from("<Q", commands, section + 40)[0])
