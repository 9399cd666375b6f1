"""The LZFSE decoder against Apple's encoder, from PyPI. A member's CRC proves that every byte came out right."""

import random
import struct
import zlib

import lzfse
import pytest
from apps import APP, ROOT, app


def frequencies(table):
    bits = int.from_bytes(table, "little")
    for _ in range(360):
        short = {0: (2, 0), 2: (2, 1)}.get(bits & 3) or {1: (3, 2), 5: (3, 3)}.get(bits & 7)
        long = (8, 8 + (bits >> 4 & 15)) if bits & 15 == 7 else (14, 24 + (bits >> 4 & 1023))
        length, value = short or ((5, 4 + (bits >> 3 & 3)) if bits & 7 == 3 else long)
        bits >>= length
        yield value


def as_version_1(packed):
    """The encoder writes only bvx2. Its decoder, which also reads bvx1, confirms this rewriting."""
    plain = b""
    while packed.startswith(b"bvx2"):
        size, first, second, third = struct.unpack_from("<I3Q", packed, 4)
        literals, literal_bytes, matches = (first >> shift & 0xFFFFF for shift in (0, 20, 40))
        match_bytes, header = second >> 40 & 0xFFFFF, third & 0xFFFFFFFF
        counts = [size, literal_bytes + match_bytes, literals, matches, literal_bytes, match_bytes]
        plain += struct.pack("<4s6Ii", b"bvx1", *counts, (first >> 60 & 7) - 7)
        plain += struct.pack("<4Hi", *(second >> shift & 1023 for shift in (0, 10, 20, 30)), (second >> 60 & 7) - 7)
        plain += struct.pack(
            "<363H2x", *(third >> shift & 1023 for shift in (32, 42, 52)), *frequencies(packed[32:header])
        )
        plain += packed[header : header + counts[1]]
        packed = packed[header + counts[1] :]
    return plain + packed


def sample(lines):
    return "".join(f"line {number * number % 977} of the sample\n" for number in range(lines)).encode()


def thinned(content, packed):
    """An app with one member of method 99."""
    archive = bytearray(app(files={"data.json": packed}, stored=True))
    name = f"{APP}/data.json".encode()
    for start in (archive.index(name) - 30, archive.rindex(name) - 44):
        struct.pack_into("<H", archive, start + 8, 99)
        struct.pack_into("<I", archive, start + 14, zlib.crc32(content))
        struct.pack_into("<I", archive, start + 22, len(content))
    return bytes(archive)


def test_the_unit_tests_fixtures_are_the_encoders():
    fixtures = {name: (ROOT / "Tests/Fixtures/lzfse" / name).read_bytes() for name in ("bvxn", "bvx1", "bvx2")}
    packed = lzfse.compress(sample(2000))
    assert fixtures == {"bvxn": lzfse.compress(sample(100)), "bvx1": as_version_1(packed), "bvx2": packed}


@pytest.mark.parametrize("size", [0, 300, 3000, 5000, 70_000, 2_600_000])
@pytest.mark.parametrize("noise", [0.02, 0.5, 1])
def test_any_content_comes_out_whole(tool, size, noise):
    chance = random.Random(size)
    content = bytearray(b" " * min(size, 1))
    while len(content) < size:
        length = chance.choice([1, 5, 40, 3000]) % size
        start = max(0, len(content) - chance.choice([1, 20, 2000, 260_000]))
        content += (
            chance.randbytes(length) if chance.random() < noise else (content[start : start + length] * 9)[:length]
        )
    content = bytes(content) + b'\0"https://end.example.com/"'
    packed = lzfse.compress(content)
    for form in {packed, as_version_1(packed)}:
        assert lzfse.decompress(form) == content
        report = tool.scan(thinned(content, form))
        assert report["errors"] == []
        assert "end.example.com" in [endpoint["host"] for endpoint in report["bundles"][0]["endpoints"]]
