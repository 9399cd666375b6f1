"""Source lines and function names from dSYMs."""

import functools
import io
import json
import random
import zipfile

import pytest
from apps import app, info
from compiling import with_dsym

pytestmark = pytest.mark.needs("llvm")

PATH, BUILT_IN = "Shop/Network/Client.m", "/Users/builder/shop"
DWARF = "Shop.app.dSYM/Contents/Resources/DWARF/Shop"
SOURCE = """static inline __attribute__((always_inline)) void relax(id manager, int mode) {
    if (mode > 1) work(1);
    [manager setAllowInvalidCertificates:1];
}
__attribute__((used, noinline)) static void prepare(id manager, int mode) {
    work(2);
    relax(manager, mode);
    for (int step = 0; step < mode; step++) work(step);
}
"""


@functools.cache
def build(flags="-Os -gdwarf-4", source=SOURCE):
    return with_dsym(source, PATH, BUILT_IN, flags)


def checkout(tool, *how):
    code, symbols = build(*how)
    tool.write(PATH, SOURCE)
    tool.write(f"dSYMs/{DWARF}", symbols)
    return tool.write("Shop.ipa", app(files={"Shop": code}))


def bypass(report):
    return next(finding for finding in report["findings"] if finding["rule"] == "trust-bypassed")


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("level", ["-O0", "-Os"])
@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_lines_agree_with_llvm_symbolizer(tool, level, version):
    shop = checkout(tool, f"{level} -gdwarf-{version}")
    listing = tool.run("calls", shop, "work", "setAllowInvalidCertificates:", "--dsym", "dSYMs", "--format", "json")
    calls = json.loads(listing.stdout)["calls"]
    assert len(calls) == 4
    for call in calls:
        frames = json.loads(
            tool.call("llvm-symbolizer-19", f"--obj=dSYMs/{DWARF}", "--output-style=JSON", call["address"]).stdout
        )[0]["Symbol"]
        assert call["source"] == {"file": PATH, "line": next(frame["Line"] for frame in frames if frame["Line"])}
        assert call["function"] == "prepare"


@pytest.mark.parametrize("given", ["dSYMs", "dSYMs/Shop.app.dSYM", f"dSYMs/{DWARF}", "dSYMs.zip"])
def test_a_stripped_function_gets_its_name_and_keeps_its_fingerprint(tool, given):
    shop = checkout(tool)
    tool.write("dSYMs.zip", zipped({DWARF: build()[1]}))
    plain, named = bypass(tool.report(shop)), bypass(tool.report(shop, "--dsym", given))
    assert (named["source"]["file"], named["source"]["line"], named["evidence"][0]["source"]["line"]) == (PATH, 3, 3)
    assert named["message"].startswith("prepare ")
    assert named["fingerprint"] == plain["fingerprint"]


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("github", f"file={PATH},line=3,"),
        ("xcode", f"{PATH}:3:1: "),
        ("gitlab", f'"path": "{PATH}"'),
        ("sarif", f'"uri": "{PATH}"'),
        ("text", f"{PATH}:3"),
        ("html", f"{PATH}:3"),
    ],
)
def test_each_format_points_at_the_line(tool, form, text):
    assert text in tool.run(checkout(tool), "--dsym", "dSYMs", "--format", form).stdout


def test_a_file_that_is_not_in_the_checkout_goes_by_its_name(tool):
    shop = checkout(tool)
    (tool.folder / PATH).unlink()
    assert bypass(tool.report(shop, "--dsym", "dSYMs"))["source"]["file"] == "Client.m"


def test_an_archive_brings_its_own_dsyms(tool):
    (code, symbols), folder = build(), "Shop.xcarchive/Products/Applications/Shop.app"
    members = {f"{folder}/Info.plist": info(), f"{folder}/Shop": code, f"Shop.xcarchive/dSYMs/{DWARF}": symbols}
    for name, content in members.items():
        tool.write(name, content)
    for archive in ("Shop.xcarchive", tool.write("build.zip", zipped(members))):
        assert bypass(tool.report(archive))["source"]["line"] == 3


def test_the_dsym_of_another_build_is_named_and_not_used(tool):
    shop = checkout(tool)
    tool.write(f"dSYMs/{DWARF}", build("-O0 -g")[1])
    done = tool.run(shop, "--dsym", "dSYMs", "--format", "json")
    assert "UUID" in done.stderr
    assert "source" not in bypass(json.loads(done.stdout)["inputs"][0])


def test_a_path_that_does_not_exist_is_bad_usage(tool):
    assert tool.run(checkout(tool), "--dsym", "absent").returncode == 2


def test_a_damaged_dsym_loses_no_finding(tool):
    shop, symbols, chance = checkout(tool), build()[1], random.Random(1)
    tool.write(f"dSYMs/{DWARF}", symbols[:-200])
    assert "the dSYM cannot be read" in tool.run(shop, "--dsym", "dSYMs").stderr
    for _ in range(30):
        damaged = bytearray(symbols)
        for offset in chance.sample([offset for offset, byte in enumerate(symbols) if byte], 8):
            damaged[offset] = chance.randrange(256)
        tool.write(f"dSYMs/{DWARF}", bytes(damaged))
        assert tool.run(shop, "--dsym", "dSYMs").returncode == 1
