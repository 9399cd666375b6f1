"""Signatures, seals and profiles. The certificate is self-made, so `signer-untrusted` is left out of most verdicts."""

import io
import json
import plistlib
import random
import struct
import unicodedata
import zipfile

import pytest
from apps import APP, EXECUTABLE, OPT_OUT, ROOT, info
from signing import RULES, TEAM, Identity, Signing, signed

KIT, SHARE = f"{APP}/Frameworks/Kit.framework", f"{APP}/PlugIns/Share.appex"
OWN = {"application-identifier": f"{TEAM}.com.example.shop"}
IDENTITY = Identity()


def bundle(folder, name):
    plist = plistlib.dumps({"CFBundleExecutable": name, "CFBundleIdentifier": "com.example.shop"})
    return {f"{folder}/Info.plist": plist, f"{folder}/{name}": EXECUTABLE}


def build(entitlements=None, grants=None, profile=None, files=None, **how):
    entitlements = OWN | (entitlements or {})
    members = bundle(APP, "Shop") | {f"{APP}/{name}": data for name, data in (files or {}).items()}
    members |= {f"{APP}/config.json": b"{}", f"{APP}/de.lproj/Main.strings": b"", f"{APP}/caf\u00e9.txt": b""}
    members |= signed(bundle(KIT, "Kit"), KIT, Signing(IDENTITY))
    members |= signed(bundle(SHARE, "Share"), SHARE, Signing(IDENTITY))
    members[f"{APP}/embedded.mobileprovision"] = profile or IDENTITY.profile(entitlements if grants is None else grants)
    return signed(members, APP, Signing(**{"identity": IDENTITY, "entitlements": entitlements} | how))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return buffer.getvalue()


def findings(tool, members, *options):
    report = tool.scan(zipped(members), "--checks", "signing", *options)
    assert report["errors"] == []
    return {each["rule"]: each for each in report["findings"] if each["bundlePath"] == APP}


def rules(tool, members):
    return sorted(findings(tool, members).keys() - {"signer-untrusted"})


def evidence(tool, members, rule):
    return [exhibit["text"] for exhibit in findings(tool, members)[rule]["evidence"]]


INTACT = build()


def patched(name, old, new, members=INTACT):
    return members | {name: members[name].replace(old, new, 1)}


def example(text):
    """An app that is as the `signing.txt` of a rule's example says."""
    facts = dict(line.split(": ") for line in text.splitlines())
    entitlements = {
        key.removeprefix("entitlement "): {"true": True, "false": False}.get(value, value)
        for key, value in facts.items()
        if key.startswith("entitlement ")
    }
    grants = OWN if facts.get("profile grants it") == "no" else OWN | entitlements
    members = build(
        entitlements,
        profile=IDENTITY.profile(grants, int(facts.get("profile expires", 2099))),
        identity=None if facts.get("certificate") == "none" else IDENTITY,
        version=int(facts.get("directory version", "0x20400"), 16),
    )
    changed = f"{APP}/{facts.get('changed after signing')}"
    return members | ({changed: members[changed] + b"\n"} if changed in members else {})


@pytest.mark.parametrize("before", sorted(ROOT.glob("Rules/*/before/signing.txt")), ids=lambda path: path.parts[-3])
def test_each_rule_fires_on_its_example_alone(tool, before):
    rule = before.parts[-3]
    assert {rule, "signer-untrusted"} >= findings(tool, example(before.read_text())).keys() >= {rule}
    assert rules(tool, example((before.parents[1] / "after/signing.txt").read_text())) == []


@pytest.mark.parametrize("hashes", [("sha256",), ("sha1", "sha256"), ("sha384",)])
def test_an_intact_app_has_no_finding_on_its_integrity(tool, hashes):
    members = build(hashes=hashes)
    decomposed = {unicodedata.normalize("NFD", name): data for name, data in members.items()}
    assert rules(tool, decomposed | {f"{APP}/de.lproj/Main.strings": None, f"{APP}/a/.DS_Store": b"x"}) == []


@pytest.mark.parametrize(
    ("members", "text"),
    [
        (patched(f"{APP}/Shop", b"notes:", b"https:"), "Shop: 1 page of its code changed"),
        (patched(f"{APP}/Shop", b"com.example.shop", b"com.example.evil"), "Shop: its entitlements were changed"),
        (INTACT | {f"{APP}/Info.plist": info(OPT_OUT)}, "Shop: its Info.plist was changed"),
        (INTACT | {f"{APP}/_CodeSignature/CodeResources": None}, "Shop: its seal is missing"),
        (patched(f"{APP}/_CodeSignature/CodeResources", b"config", b"gifnoc"), "Shop: its seal was changed"),
        (patched(f"{KIT}/Kit", b"notes:", b"https:"), "Frameworks/Kit.framework/Kit: 1 page of its code changed"),
        (patched(f"{APP}/Shop", b"\xfa\xde\x0c\xc0", b"\0\0\0\0"), "Shop: its signature has no valid header"),
    ],
    ids=range(7),
)
def test_changed_code_is_named(tool, members, text):
    assert evidence(tool, members, "code-modified") == [text]


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_an_old_seal_beside_new_ones_is_checked_by_sha1(tool, jobs):
    options = ["--checks", "signing", "--jobs", jobs]
    members = build(files={"large.bin": bytes(2 << 20)}, seal_hash="sha1")
    assert "resources-modified" not in [each["rule"] for each in tool.scan(zipped(members), *options)["findings"]]
    altered = members | {f"{APP}/large.bin": b"x" * (2 << 20)}
    assert "changed: large.bin" in json.dumps(tool.scan(zipped(altered), *options))


def test_changed_resources_are_listed(tool):
    changes = {
        f"{APP}/config.json": b"[]",
        f"{APP}/caf\u00e9.txt": None,
        f"{APP}/Info-iphoneos.plist": info(OPT_OUT),
        f"{SHARE}/logo.png": b"\x89PNG\r\n\x1a\n",
    }
    assert sorted(evidence(tool, INTACT | changes, "resources-modified")) == [
        "added: Info-iphoneos.plist",
        "added: PlugIns/Share.appex/logo.png",
        "changed: config.json",
        "missing: caf\u00e9.txt",
    ]


@pytest.mark.parametrize(
    ("pattern", "weight", "is_added"),
    [
        (r"^cache/[a-c0-9]+\.(tmp|bak)$", 1, False),
        (r"^cache/[^b]", 5, True),
        (r"^cache/", 0.5, True),
        (r"1?b.\.tmp", 5, False),
        (r"^(.*)*(.*)*(.*)*(.*)*(.*)*(.*)*(.*)*(.*)*x$", 5, True),
    ],
)
def test_the_heaviest_rule_decides_and_omission_wins_a_tie(tool, pattern, weight, is_added):
    members = build(rules={"^.*": True, "^Info.plist$": False, pattern: {"omit": True, "weight": weight}})
    assert rules(tool, members | {f"{APP}/cache/b1.tmp": b""}) == ["resources-modified"] * is_added


def test_a_seal_that_cannot_be_read_is_no_pass(tool):
    report = tool.scan(zipped(build(rules={"(a{9}){9}": True})), "--checks", "signing")
    assert [error["file"] for error in report["errors"]] == [f"{APP}/_CodeSignature/CodeResources"]


@pytest.mark.parametrize("identity", [IDENTITY, Identity(key="rsa:2048")], ids=["EC", "RSA"])
def test_a_good_signature_verifies_and_lacks_only_apples_root(tool, identity):
    assert "Shop: its certificate does not lead to Apple" in evidence(
        tool, build(identity=identity), "signer-untrusted"
    )


def test_a_directory_that_was_replaced_fails_its_cms_signature(tool):
    members = patched(f"{APP}/Shop", f"{TEAM}\0".encode(), b"OTHER12345\0")
    assert "Shop: its CMS signature does not verify" in evidence(tool, members, "signer-untrusted")


def test_a_profile_counts_only_if_apple_signed_it(tool):
    impostor = Identity("Apple iPhone OS Provisioning Profile Signing")
    texts = evidence(tool, build(profile=impostor.profile(OWN)), "signer-untrusted")
    assert "embedded.mobileprovision: Apple has not signed it" in texts


def test_der_entitlements_count_over_the_xml(tool):
    pair = b"\x0c\x0eget-task-allow\x01\x01\xff"
    dictionary = b"\xb0" + bytes([len(pair) + 2, 0x30, len(pair)]) + pair
    der = b"\x70" + bytes([len(dictionary) + 3]) + b"\x02\x01\x01" + dictionary
    members = build({"get-task-allow": False}, OWN | {"get-task-allow": True}, der_entitlements=der)
    assert rules(tool, members) == ["debuggable"]


@pytest.mark.parametrize(
    ("entitlements", "grants", "ungranted"),
    [
        ({"groups": [f"{TEAM}.a", f"{TEAM}.b"]}, OWN | {"groups": [f"{TEAM}.*"]}, []),
        ({"domains": ["applinks:a.com"], "get-task-allow": False}, OWN | {"domains": "*"}, []),
        ({}, {"application-identifier": f"{TEAM}.com.example.*"}, []),
        ({"groups": [f"{TEAM}.a", "OTHER.b"]}, OWN | {"groups": [f"{TEAM}.*"]}, ["groups"]),
        ({"healthkit": True}, OWN | {"healthkit": False}, ["healthkit"]),
        ({}, {"application-identifier": f"{TEAM}.org.other"}, ["the bundle's identifier", "application-identifier"]),
    ],
)
def test_what_a_profile_grants(tool, entitlements, grants, ungranted):
    finding = findings(tool, build(entitlements, grants)).get("profile-mismatch", {"evidence": []})
    assert [exhibit["text"] for exhibit in finding["evidence"]] == ungranted


def test_a_profile_for_another_certificate(tool):
    assert evidence(tool, build(identity=Identity()), "profile-mismatch") == ["the signing certificate"]


def test_a_simulator_build_is_not_judged(tool):
    command = struct.pack("<II", 0x32, 32)
    simulator = EXECUTABLE.replace(command + struct.pack("<I", 2), command + struct.pack("<I", 7))
    assert findings(tool, bundle(APP, "Shop") | {f"{APP}/Shop": simulator}) == {}


def test_an_accepted_file_excuses_no_other(tool):
    old = INTACT | {f"{APP}/config.json": b"[]"}
    tool.write("old.ipa", zipped(old))
    for members, status in ((old, "unchanged"), (old | {f"{APP}/new.js": b""}, "wider")):
        assert findings(tool, members, "--baseline", "old.ipa")["resources-modified"]["status"] == status


def test_a_damaged_signature_is_never_a_crash(tool):
    code, chance = INTACT[f"{APP}/Shop"], random.Random(1)
    start = code.index(b"\xfa\xde\x0c\xc0")
    for number in range(60):
        at = start + chance.randrange(1800)
        tool.write(f"apps/{number}.ipa", zipped(INTACT | {f"{APP}/Shop": code[:at] + b"\xff" * 4 + code[at + 4 :]}))
    lines = tool.run("apps", "--checks", "signing", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["fail"] * 60


def test_families_run_only_when_they_are_asked_for(tool):
    tool.write("Shop.ipa", zipped(build({"get-task-allow": True}, files={"Info.plist": info(OPT_OUT)})))

    def found(*options):
        return {each["rule"] for each in tool.report("Shop.ipa", *options)["findings"]} & {"ats-disabled", "debuggable"}

    assert "Not checked: signing" in tool.run("Shop.ipa").stdout
    assert (found(), found("--checks", "signing")) == ({"ats-disabled"}, {"debuggable"})
    tool.write(".ipa-audit.json", json.dumps({"version": 1, "checks": ["all"]}))
    assert (found(), found("--checks", "network")) == ({"ats-disabled", "debuggable"}, {"ats-disabled"})
    assert 'Did you mean "signing"' in tool.run("Shop.ipa", "--checks", "singing").stderr


def test_a_family_that_did_not_run_fixes_nothing(tool):
    tool.write("Shop.ipa", zipped(build({"get-task-allow": True})))
    tool.run("Shop.ipa", "--checks", "all", "--format", "json", "-o", "base.json")
    assert tool.report("Shop.ipa", "--baseline", "base.json")["fixed"] == []


@pytest.mark.parametrize(("is_debuggable", "status"), [(True, "fail"), (False, "pass")])
def test_the_checklist_follows_the_entitlement(tool, is_debuggable, status):
    report = tool.scan(zipped(build({"get-task-allow": is_debuggable})), "--checks", "signing")
    statuses = {row["test"].removeprefix("MASTG-TEST-"): row["status"] for row in report["checklist"]}
    assert statuses == {"0220": "pass", "0261": status, "0362": "review"}


APPLE_DOUBLE = struct.pack(">II16sH3I", 0x51607, 0x20000, b"Mac OS X".ljust(16), 1, 9, 38, 32) + bytes(32)
CODE, MH_DYLIB = f"{APP}/Shop", 6


@pytest.mark.parametrize(
    "name", ["Frameworks/._Tweak.dylib", "Tweak.dSYM/Tweak.dylib", "_CodeSignature/Tweak.dylib", "._config.json"]
)
def test_code_cannot_hide_under_a_name_that_tools_skip(tool, name):
    assert "resources-modified" in rules(tool, INTACT | {f"{APP}/{name}": EXECUTABLE})


def test_a_real_appledouble_file_is_no_change(tool):
    assert rules(tool, INTACT | {f"{APP}/._config.json": APPLE_DOUBLE}) == []


def test_bytes_after_the_signature_are_a_change(tool):
    assert rules(tool, INTACT | {CODE: INTACT[CODE] + b"payload"}) == ["code-modified"]


def test_a_header_that_names_the_simulator_excuses_no_signed_code(tool):
    command = struct.pack("<I", 0x32)
    code = bytearray(INTACT[CODE])
    offset = 32
    while code[offset : offset + 4] != command:
        offset += struct.unpack_from("<I", code, offset + 4)[0]
    code[offset + 8] = 7
    assert "code-modified" in rules(tool, INTACT | {CODE: bytes(code)})


def test_a_framework_needs_a_signature_of_its_own(tool):
    library = EXECUTABLE[:12] + struct.pack("<I", MH_DYLIB) + EXECUTABLE[16:]
    unsigned = bundle("Frameworks/Other.framework", "Other") | {"Frameworks/Other.framework/Other": library}
    assert rules(tool, build(files=unsigned)) == ["code-unsigned"]


def test_a_signature_that_cannot_be_read_passes_no_test(tool):
    members = patched(CODE, b"\xfa\xde\x0c\x02", b"\xfa\xde\x0c\x03")
    rows = tool.scan(zipped(members), "--checks", "signing")["checklist"]
    assert "pass" not in [row["status"] for row in rows]


def test_the_stores_rule_for_each_of_many_executables_is_read(tool):
    omitted = {
        rf"Frameworks/K{n}\.framework/SC_Info/K{n}\.(sinf|supp)$": {"omit": True, "weight": 10000} for n in range(400)
    }
    members = build(rules=RULES | omitted)
    assert rules(tool, members | {f"{APP}/Frameworks/K399.framework/SC_Info/K399.sinf": b"x"}) == []


@pytest.mark.parametrize(
    ("target", "expected"), [("config.json", []), ("Shop", ["resources-modified"]), (None, ["resources-modified"])]
)
def test_a_link_is_sealed_with_its_target(tool, target, expected):
    buffer = io.BytesIO(zipped(build(links={"live.json": "config.json"})))
    with zipfile.ZipFile(buffer, "a") as archive:
        link = zipfile.ZipInfo(f"{APP}/live.json")
        link.create_system, link.external_attr = 3, 0o120777 << 16
        if target:
            archive.writestr(link, target)
    found = tool.scan(buffer.getvalue(), "--checks", "signing")["findings"]
    assert sorted({finding["rule"] for finding in found} - {"signer-untrusted"}) == expected
