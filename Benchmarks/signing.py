"""Seals and signs bundles as `codesign` lays them out, for the samples, the tests and the benchmark.

The certificate is self-made, so each such app has `signer-untrusted`.
"""

import datetime
import hashlib
import plistlib
import ssl
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

TEAM = "TEAM123456"
PAGE_SHIFT = 12
HEADER_SIZE, LC_SEGMENT_64, LC_CODE_SIGNATURE = 32, 0x19, 0x1D
FAT_MAGIC, FAT_ALIGNMENT = b"\xca\xfe\xba\xbe", 1 << 14
DIRECTORY_HEADER_SIZE, SPECIAL_SLOTS, ROOM_FOR_CMS = 88, 7, 2048
INFO_PLIST, SEAL, XML_ENTITLEMENTS, DER_ENTITLEMENTS, FURTHER_DIRECTORY, CMS = 1, 3, 5, 7, 0x1000, 0x10000
SEAL_KEYS = {"sha1": "hash", "sha256": "hash2"}
HASH_TYPES = {"sha1": 1, "sha256": 2, "sha384": 4}
RULES: dict[str, object] = {
    "^.*": True,
    r"^(Info\.plist|PkgInfo)$": {"omit": True, "weight": 20},
    r"^[^/]+\.lproj/": {"optional": True, "weight": 1000},
    r"^(.*/)?\.DS_Store$": {"omit": True, "weight": 2000},
}

Files = dict[str, bytes]


class Identity:
    """A key and its certificate, which last as long as this object."""

    def __init__(self, name: str = "Example", key: str = "ec -pkeyopt ec_paramgen_curve:P-256") -> None:
        self._folder = tempfile.TemporaryDirectory()
        request = f"req -x509 -newkey {key} -nodes -keyout key -out cert -days 36500"
        self._openssl([*request.split(), "-subj", f"/CN={name}"])
        self.certificate = ssl.PEM_cert_to_DER_cert(Path(self._folder.name, "cert").read_text())

    def _openssl(self, arguments: list[str], content: bytes = b"") -> bytes:
        command = ["openssl", *arguments]
        return subprocess.run(command, cwd=self._folder.name, input=content, check=True, capture_output=True).stdout

    def message(self, content: bytes, attached: bool = False) -> bytes:
        """A profile is streamed, which gives it BER's indefinite lengths."""
        command = ["cms", "-sign", "-binary", "-outform", "DER", "-signer", "cert", "-inkey", "key"]
        return self._openssl(command + ["-nodetach", "-stream"] * attached, content)

    def profile(self, grants: dict[str, object], year: int = 2099, **others: object) -> bytes:
        keys = {
            "TeamIdentifier": [TEAM],
            "Entitlements": grants,
            "DeveloperCertificates": [self.certificate],
            "ExpirationDate": datetime.datetime(year, 1, 1),
        }
        return self.message(plistlib.dumps(keys | others), attached=True)


@dataclass
class Signing:
    """How to sign. Without an identity, the signature has no certificate."""

    identity: Identity | None
    entitlements: dict[str, object] = field(default_factory=dict)
    der_entitlements: bytes | None = None
    hashes: tuple[str, ...] = ("sha256",)
    version: int = 0x20400
    rules: dict[str, object] = field(default_factory=RULES.copy)
    seal_hash: str = "sha256"
    links: dict[str, str] = field(default_factory=dict)


def blob(magic: int, content: bytes) -> bytes:
    return struct.pack(">II", 0xFADE0000 | magic, 8 + len(content)) + content


def directory(code: bytes, bound: dict[int, bytes], algorithm: str, version: int) -> bytes:
    size = hashlib.new(algorithm).digest_size
    special = [
        hashlib.new(algorithm, bound[slot]).digest() if slot in bound else bytes(size)
        for slot in range(SPECIAL_SLOTS, 0, -1)
    ]
    page = 1 << PAGE_SHIFT
    pages = [hashlib.new(algorithm, code[start : start + page]).digest() for start in range(0, len(code), page)]
    team = f"{TEAM}\0".encode()
    first_page = DIRECTORY_HEADER_SIZE + len(team) + size * SPECIAL_SLOTS
    counts = (version, 0, first_page, DIRECTORY_HEADER_SIZE, SPECIAL_SLOTS, len(pages), len(code))
    header = struct.pack(">7I4B8xI", *counts, size, HASH_TYPES[algorithm], 0, PAGE_SHIFT, DIRECTORY_HEADER_SIZE)
    return blob(0x0C02, header.ljust(DIRECTORY_HEADER_SIZE - 8, b"\0") + team + b"".join(special + pages))


def with_room(image: bytes, room: int) -> bytes:
    """The image without any earlier signature, and with a load command that points behind its end."""
    code = bytearray(image)
    count, size = struct.unpack_from("<II", code, 16)
    offset, commands = HEADER_SIZE, {}
    for _ in range(count):
        kind, length = struct.unpack_from("<II", code, offset)
        commands[kind], offset = offset, offset + length
    if LC_CODE_SIGNATURE in commands:
        offset = commands[LC_CODE_SIGNATURE]
        del code[struct.unpack_from("<I", code, offset + 8)[0] :]
    else:
        struct.pack_into("<II", code, 16, count + 1, size + 16)
    code += bytes(-len(code) % 16)
    struct.pack_into("<4I", code, offset, LC_CODE_SIGNATURE, 16, len(code), room)

    # The last segment is __LINKEDIT, which must cover the signature.
    link_edit = commands[LC_SEGMENT_64]
    (start,) = struct.unpack_from("<Q", code, link_edit + 40)
    struct.pack_into("<3Q", code, link_edit + 32, len(code) + room - start, start, len(code) + room - start)
    return bytes(code)


def sign_slice(image: bytes, files: dict[int, bytes], how: Signing) -> bytes:
    blobs = {XML_ENTITLEMENTS: blob(0x7171, plistlib.dumps(how.entitlements))}
    if how.der_entitlements:
        blobs[DER_ENTITLEMENTS] = blob(0x7172, how.der_entitlements)
    room = ROOM_FOR_CMS + sum(map(len, blobs.values())) + len(how.hashes) * (512 + (len(image) >> PAGE_SHIFT) * 48)
    code = with_room(image, room)

    first, *further = (directory(code, files | blobs, algorithm, how.version) for algorithm in how.hashes)
    blobs |= {0: first, **dict(enumerate(further, FURTHER_DIRECTORY))}
    blobs[CMS] = blob(0x0B01, how.identity.message(first) if how.identity else b"")
    index, body = b"", b""
    for slot, content in sorted(blobs.items()):
        index += struct.pack(">II", slot, 12 + 8 * len(blobs) + len(body))
        body += content
    return code + blob(0x0CC0, struct.pack(">I", len(blobs)) + index + body).ljust(room, b"\0")


def sign_code(executable: bytes, files: dict[int, bytes], how: Signing) -> bytes:
    if not executable.startswith(FAT_MAGIC):
        return sign_slice(executable, files, how)
    header, body = executable[:8], b""
    for number in range(executable[7]):
        kind, model, start, size, alignment = struct.unpack_from(">5I", executable, 8 + 20 * number)
        image = sign_slice(executable[start : start + size], files, how)
        body += bytes(-len(body) % FAT_ALIGNMENT)
        header += struct.pack(">5I", kind, model, FAT_ALIGNMENT + len(body), len(image), alignment)
        body += image
    return header.ljust(FAT_ALIGNMENT, b"\0") + body


def signed(files: Files, folder: str, how: Signing) -> Files:
    """The files, with the bundle in that folder sealed and signed. Sign the bundles inside it first."""
    inner = {path.removeprefix(f"{folder}/"): data for path, data in files.items() if path.startswith(f"{folder}/")}
    plist = inner.pop("Info.plist")
    name = plistlib.loads(plist)["CFBundleExecutable"]
    executable = inner.pop(name)
    key = SEAL_KEYS[how.seal_hash]
    hashes = {path: {key: hashlib.new(how.seal_hash, data).digest()} for path, data in inner.items()}
    links = {path: {"symlink": target} for path, target in how.links.items()}
    seal = plistlib.dumps({"files2": {**hashes, **links}, "rules2": how.rules})
    code = sign_code(executable, {INFO_PLIST: plist, SEAL: seal}, how)
    return files | {f"{folder}/_CodeSignature/CodeResources": seal, f"{folder}/{name}": code}
