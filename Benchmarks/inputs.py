"""Builds what the benchmark measures. All of it comes from fixed seeds and pinned wheels."""

import json
import plistlib
import random
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from signing import Identity, Signing, signed

Member = tuple[str, bytes]

APP = "Payload/Shop.app"
PLANTED = ["code.planted.com", "json.planted.com", "lib.planted.com", "script.planted.com"]
ALTERED = "Assets/2/2.png"
WHEELS = ["duckdb==1.1.3", "pyarrow==18.1.0", "grpcio==1.68.1"]
OPT_OUT: dict[str, object] = {"NSAllowsArbitraryLoads": True}
SAMPLE = Path(__file__).resolve().parent.parent / "Samples/Clean.ipa"
EXECUTABLE = zipfile.ZipFile(SAMPLE).read("Payload/Notes.app/Notes")


def bundle(ats: dict[str, object], folder: str = APP, executable: bytes = EXECUTABLE) -> list[Member]:
    name = Path(folder).stem
    keys = {"CFBundleIdentifier": f"com.example.{name}", "CFBundleExecutable": name, "NSAppTransportSecurity": ats}
    return [(f"{folder}/Info.plist", plistlib.dumps(keys, fmt=plistlib.FMT_BINARY)), (f"{folder}/{name}", executable)]


def write(path: Path, members: Iterable[Member]) -> Path:
    """Keeps a file that is already there, since some take a minute to build."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path.with_suffix(".part"), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members:
                archive.writestr(name, content)
        path.with_suffix(".part").rename(path)
    return path


def plant(code: bytes, old: bytes, host: str) -> bytes:
    """Puts a URL in the place of a string literal, which keeps every offset."""
    return code.replace(old + b"\0", f"http://{host}".encode().ljust(len(old) + 1, b"\0"))


def downloaded(requirements: list[str]) -> Iterator[zipfile.ZipFile]:
    """The wheels for macOS on arm64."""
    with tempfile.TemporaryDirectory() as folder:
        platform = ["--only-binary=:all:", "--python-version=3.12", "--platform=macosx_12_0_arm64"]
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", *platform, "-d", folder]
        subprocess.run([*download, *requirements], check=True)
        yield from (zipfile.ZipFile(path) for path in sorted(Path(folder).iterdir()))


def frameworks() -> Iterator[Member]:
    for wheel in downloaded(WHEELS):
        for library in wheel.infolist():
            if library.file_size > 10_000_000 and library.filename.endswith((".so", ".dylib")):
                name = Path(library.filename).name.partition(".")[0]
                code = plant(wheel.read(library), b"http://169.254.169.254", "lib.planted.com")
                yield from bundle({}, f"{APP}/Frameworks/{name}.framework", code)


def large_app() -> Iterator[Member]:
    """About 200 MB zipped: 160 MB of real Mach-O code, a 10 MB script, and 20,000 resources, a fifth of them text."""
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("etaoinshrdlucmfw", k=chance.randint(2, 9))) for _ in range(4000)]

    def table(size: int) -> dict[str, str]:
        return dict(zip(chance.choices(vocabulary, k=size), chance.choices(vocabulary, k=size), strict=True))

    for number in range(20_000):
        stem = f"{APP}/Assets/{number % 200}/{number}"
        if number % 10 == 0:
            yield f"{stem}.json", json.dumps(table(120)).encode()
        elif number % 10 == 1:
            yield f"{stem}.strings", plistlib.dumps(table(60), fmt=plistlib.FMT_BINARY)
        else:
            yield f"{stem}.png", b"\x89PNG\r\n\x1a\n" + chance.randbytes(9000)
    functions = (
        'function {}(a){{return a.{}("{} {}")}};'.format(*chance.choices(vocabulary, k=4)) for _ in range(200_000)
    )
    yield f"{APP}/main.jsbundle", ("".join(functions) + 'fetch("http://script.planted.com/v1");').encode()
    yield f"{APP}/config.json", b'{"feed": "http://json.planted.com/rss"}'
    yield from frameworks()
    yield from bundle(OPT_OUT, executable=plant(EXECUTABLE, b"https://sync.example.com/v2/notes", "code.planted.com"))
    for name in ("Share", "Widget", "Notify"):
        yield from bundle({}, f"{APP}/PlugIns/{name}.appex")


def signed_and_altered(app: Path) -> Iterator[Member]:
    """Each bundle of the app is signed, the innermost first, and then one image is changed."""
    with zipfile.ZipFile(app) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    how = Signing(Identity())
    folders = [name.removesuffix("/Info.plist") for name in files if name.endswith("/Info.plist")]
    for folder in sorted(folders, key=len, reverse=True):
        files = signed(files, folder, how)
    files[f"{APP}/{ALTERED}"] += b"!"
    yield from files.items()


def with_domains(names: Iterable[str]) -> list[Member]:
    entry = {"NSExceptionAllowsInsecureHTTPLoads": True, "NSExceptionMinimumTLSVersion": "TLSv1.0"}
    return bundle({"NSExceptionDomains": {name: entry for name in names}})


def grown(kind: str, count: int) -> Iterator[Member]:
    hosts = [f"h{number}.example.com" for number in range(count)]
    yield from with_domains(hosts) if kind == "domains" else bundle(OPT_OUT)
    if kind == "members":
        yield from ((f"{APP}/Assets/{number % 200}/{number}.json", b'{"key": "value"}') for number in range(count))
    elif kind == "nested URLs":
        yield f"{APP}/urls.txt", b"http://a.com/" * count
    else:
        yield f"{APP}/hosts.json", json.dumps([f"http://{host}/feed" for host in hosts]).encode()


def zip_bomb(path: Path, declared: int | None = None) -> Path:
    """2 GB of spaces in one member, which may lie about its size."""
    if not path.exists():
        write(path, bundle({}))
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive, archive.open(f"{APP}/a.json", "w") as member:
            for _ in range(2000):
                member.write(b" " * 1_000_000)
        if declared:
            content = bytearray(path.read_bytes())
            struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, declared)
            path.write_bytes(content)
    return path


def past_the_limits(folder: Path) -> dict[str, Path]:
    def with_plist(name: str, content: bytes) -> Path:
        return write(folder / f"{name}.ipa", [(f"{APP}/Info.plist", content)])

    shared: list[object] = [True]
    for _ in range(40):
        shared = [shared, shared]
    start = b"<plist><dict><key>a</key>"
    return {
        "plist size": with_plist("size", start + b" " * (17 << 20)),
        "nesting": with_plist("nesting", start + b"<array>" * 2_000_000),
        "values, XML": with_plist("xml", start + b"<array>" + b"<true/>" * 1_900_000 + b"</array></dict></plist>"),
        "values, OpenStep": with_plist("openstep", b"{" + b"a=b;" * 4_000_000 + b"}"),
        "values, shared in binary": with_plist("binary", plistlib.dumps({"a": shared}, fmt=plistlib.FMT_BINARY)),
        "members": write(folder / "members.ipa", ((f"{APP}/{number}", b"") for number in range(1_000_001))),
        "bytes to search": zip_bomb(folder / "bomb.ipa"),
        "bytes past a declared size": zip_bomb(folder / "liar.ipa", declared=600),
    }
