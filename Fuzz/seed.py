"""Writes the first inputs of each fuzz harness, all made from the project's own samples and fixtures.

usage: seed.py FOLDER
"""

import base64
import io
import itertools
import json
import plistlib
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = sorted(ROOT.glob("Samples/*.ipa"))
EXAMPLES = [path.read_bytes() for path in sorted(ROOT.glob("Rules/*/before/Info.plist"))]
URL = b"http://u:p@%@.api.example.com:8080/a.m3u8?k=v#f"


def openstep(value: object) -> str:
    if isinstance(value, dict):
        return "{\n" + "".join(f'"{key}" = {openstep(item)}; // note\n' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"({', '.join(map(openstep, value))}, <0a1b>, 'x\\U00e9\\n')"
    return "YES" if value is True else json.dumps(value)


def small_zip() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in [
            "A.app/Info.plist",
            "A.app/PlugIns/B.appex/Contents/Info.plist",
            "./A.app\\Frameworks/K.framework/K",
        ]:
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(b"{a=b;}")
    return buffer.getvalue()


def executables() -> list[bytes]:
    archives = [zipfile.ZipFile(path) for path in SAMPLES]
    thin = [data for archive in archives for name in archive.namelist() if (data := archive.read(name))[0] == 0xCF]
    return [*thin, struct.pack(">7I", 0xCAFEBABE, 1, 12, 0, 28, len(thin[0]), 0) + thin[0]]


def libraries(output: str = "code") -> list[bytes]:
    """Code with each kind of call, in a debug build with bind opcodes and a small one with chained fixups.

    The output "code.dwarf" is its dSYM.
    """
    builds = [("-O0 -gdwarf-4", "-no_fixup_chains"), ("-Oz -gdwarf-5", "-fixup_chains -objc_relative_method_lists")]
    stubs = ROOT / "Samples/Stubs"
    found = []
    for source, (level, flags) in itertools.product(sorted(ROOT.glob("Rules/*/before/*.m")), builds):
        with tempfile.TemporaryDirectory() as folder:
            compiler = f"clang --target=arm64-apple-ios18 {level} -w -fobjc-arc -o code.o -include".split()
            subprocess.run([*compiler, stubs / "Frameworks.h", "-c", source], cwd=folder, check=True)
            linker = f"ld64.lld-19 -arch arm64 -platform_version ios 18 18 -dylib -undefined dynamic_lookup {flags}"
            subprocess.run([*linker.split(), "code.o", stubs / "System.tbd", "-o", "code"], cwd=folder, check=True)
            subprocess.run(["dsymutil-19", "--flat", "code", "-o", "code.dwarf"], cwd=folder, check=True)
            found.append(Path(folder, output).read_bytes())
    return found


def signing_parts() -> list[bytes]:
    """A signature, a profile and its plist, a seal, and entitlements in DER."""
    archive = zipfile.ZipFile(ROOT / "Samples/Tampered.ipa")
    code, profile, seal = (
        archive.read(f"Payload/Wallet.app/{name}")
        for name in ("Wallet", "embedded.mobileprovision", "_CodeSignature/CodeResources")
    )
    plist = profile[profile.index(b"<?xml") : profile.index(b"</plist>")] + b"</plist>"
    entitlements = bytes.fromhex("7015020101b010300e0c016130090101ff0c0162020101")
    return [code[code.index(b"\xfa\xde\x0c\xc0") :], profile, plist, seal, entitlements]


def texts() -> list[bytes]:
    """The first byte picks the file's name."""
    hermes = struct.pack("<QI20x8I64xI", 0x1F1903C103BC1FC6, 96, 0, 0, 0, 0, 0, 1, 0, len(URL), len(URL) << 24)
    unity = struct.pack("<6I104x2I", 0xFAB11BAF, 29, 128, 8, 136, len(URL), len(URL), 0)
    return [
        b'\0/* a */ x = /[/]/; // b\nget("' + URL + b'", `wss://[::1]/${a}`, "8.8.8.8")',
        b'\1<!-- a --><a href="' + URL + b'">x.example.com</a><script>//</script><b xmlns="http://a.com/"/>',
        b"\2a { b: url(" + URL + b") }",
        b'\3["http:\\/\\/a.com\\u002f\\u0026"]',
        b"\4# a\nb: " + URL,
        b"\5" + plistlib.dumps({"a": URL.decode(), "b": URL}, fmt=plistlib.FMT_BINARY),
        b"\6" + struct.pack("<2Q", 0, 2 * len(URL)) + URL + b"\0" + URL.decode().encode("utf-16-le"),
        b"\6" + hermes + URL,
        b"\6" + unity + URL,
    ]


def secrets() -> list[bytes]:
    """Keys and tokens that are made here, and open nothing."""
    noise = bytes(index * index * 37 % 256 for index in range(1, 33))
    der = bytes.fromhex("302e020100300506032b657004220420") + noise
    pem = b"-----BEGIN PRIVATE KEY-----\\n" + base64.b64encode(der) + b"&#10;"
    ssh = b"openssh-key-v1\0" + struct.pack(">I4sI4s3I32sI", 4, b"none", 4, b"none", 0, 1, 32, noise, 64) + 2 * noise
    locked = b"PRIVATE KEY-----\nDEK-Info: AES-128-CBC,0A\n\n" + base64.b64encode(2 * noise)
    token = "sk_live_" + noise.hex()
    return [der, pem, base64.b64encode(pem), base64.b64encode(ssh), locked, token.encode(), token.encode("utf-16")]


def captures() -> list[bytes]:
    """A HAR file, a Burp export without Base64 and with it, an App Privacy Report, and a format that is refused."""
    url = URL.replace(b"%@.", b"")
    har = {"log": {"entries": [{"request": {"method": "GET", "url": url.decode()}}]}}

    request = b"POST /?k=v HTTP/2\r\nCookie: a\r\n b\r\nTransfer-Encoding: chunked\r\n\r\n7;x\r\ntoken=\0\r\n0\r\n\r\n"
    response = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    burp = (
        b'<?xml version="1.1"?><!-- a --><!DOCTYPE items [<!ELEMENT items (item*)>]><items><item><url>%b</url>'
        b'<request base64="%b"><![CDATA[%b]]></request><response><![CDATA[%b]]></response><comment/></item><item>'
        b"<protocol>http</protocol><host>a.com</host><port>81</port><path>/?&amp;&#x41;</path><status>200</status>"
        b"</item></items>"
    )
    exports = [burp % (url, b"false", request, response), burp % (url, b"true", base64.b64encode(request), response)]

    row = {"type": "networkActivity", "bundleID": "com.example.shop", "initiatedType": "AppInitiated"}
    rows = [{"type": "access"}, row | {"domain": "a.example.com"}, row | {"domain": "fe80::1%en0"}]
    return [json.dumps(har).encode(), *exports, "\n".join(map(json.dumps, rows)).encode(), b"12:4:type;4:http;}"]


def seeds() -> dict[str, list[bytes]]:
    plists = [plistlib.loads(example[example.index(b"<plist") :]) for example in EXAMPLES]
    return {
        "zip": [small_zip(), *(path.read_bytes() for path in SAMPLES)],
        "xml": [*EXAMPLES, b"<dict><key>&#65;<![CDATA[a]]></key><data>YQ==</data><key/><real>1</real></dict>"],
        "binary": [plistlib.dumps(plist, fmt=plistlib.FMT_BINARY) for plist in plists],
        "openstep": [openstep(plist).encode() for plist in plists],
        "macho": executables(),
        "calls": [*executables(), *libraries()],
        "symbols": [*executables(), *libraries()],
        "dwarf": libraries("code.dwarf"),
        "cordova": [path.read_bytes() for path in ROOT.glob("Rules/*/*/config.xml")],
        "signing": signing_parts(),
        "urls": texts(),
        "secrets": secrets(),
        "lzfse": [path.read_bytes() for path in ROOT.glob("Tests/Fixtures/lzfse/*")],
        "config": [*captures(), *(path.read_bytes() for path in ROOT.glob("Tests/Fixtures/v1/*"))],
    }


if __name__ == "__main__":
    for harness, inputs in seeds().items():
        folder = Path(sys.argv[1], harness)
        folder.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(content)
