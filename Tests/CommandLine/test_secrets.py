"""The secrets family. Every key and token is made when the test runs."""

import base64
import functools
import json
import plistlib
import random
import sqlite3
import string
import struct
import subprocess
import urllib.parse

import pytest
from apps import APP, OPT_OUT, app, labels
from snapshot_inputs import executable

ALNUM = string.ascii_letters + string.digits
WINDOW = 4 << 20
FORMATS = ["text", "json", "jsonl", "sarif", "html", "markdown", "github", "gitlab", "xcode"]
ALGORITHMS = {
    "RSA": "RSA -pkeyopt rsa_keygen_bits:2048",
    "EC": "EC -pkeyopt ec_paramgen_curve:P-256",
    "EC, P-384": "EC -pkeyopt ec_paramgen_curve:P-384",
    "EC, P-521": "EC -pkeyopt ec_paramgen_curve:P-521",
    "ED25519": "ED25519",
}


def openssl(arguments, given=b""):
    return subprocess.run(["openssl", *arguments.split()], input=given, capture_output=True, check=True).stdout


@functools.cache
def key(algorithm="RSA"):
    return openssl(f"genpkey -algorithm {ALGORITHMS[algorithm]}")


def noise(length, alphabet=ALNUM):
    return "".join(random.Random(length).choices(alphabet, k=length))


def stripe(length=24):
    return "sk_live_" + noise(length)


def findings(tool, files, *arguments):
    report = tool.scan(app(files=files), "--checks", "secrets", *arguments)
    assert report["errors"] == []
    return report["findings"]


def names(tool, files):
    """The subjects without their digests."""
    return [finding["subject"].rsplit(" ", 1)[0] for finding in findings(tool, files)]


def disguises(pem):
    text = pem.decode()
    lines = text.splitlines()
    der = base64.b64decode("".join(lines[1:-1]))
    return {
        "key.pem": pem,
        "windows.pem": pem.replace(b"\n", b"\r\n"),
        "key.der": der,
        "logo.png": der,
        "inside.bin": bytes(101) + der + bytes(7),
        "account.json": json.dumps({"private_key": text}).replace("/", "\\/").replace("+", "\\u002B"),
        "twice.json": json.dumps(json.dumps(text)),
        "text.plist": plistlib.dumps({"key": text}).replace(pem, pem.replace(b"\n", b"&#10;")),
        "data.plist": plistlib.dumps({"key": der}),
        "pem-data.plist": plistlib.dumps({"key": pem}),
        "binary.plist": plistlib.dumps({"key": "é" + text}, fmt=plistlib.FMT_BINARY),
        "wide.strings": text.encode("utf-16"),
        "joined.js": " +\n  ".join(f'"{line}\\n"' for line in lines),
        "encoded.txt": urllib.parse.quote(text),
        "bare.txt": base64.b64encode(der),
        "Frameworks/Kit.framework/Kit": executable([text]),
        "large.txt": b" " * (WINDOW - 40) + pem,
    }


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_key_is_one_finding_in_every_disguise(tool, algorithm):
    files = disguises(key(algorithm))
    if algorithm != "ED25519":
        older = disguises(openssl("pkey -traditional", key(algorithm)))
        files |= {"older.pem": older["key.pem"], "older.bin": older["inside.bin"]}
    [finding] = findings(tool, files)
    assert finding["subject"].startswith(f"{algorithm.split(',')[0]} private key ")
    assert {exhibit["file"] for exhibit in finding["evidence"]} == {f"{APP}/{name}" for name in files}


def test_keys_under_a_password(tool):
    stored = tool.folder / tool.write("key.pem", key())
    certificate = openssl(f"req -x509 -subj /CN=a -key {stored}")
    store = openssl(f"pkcs12 -export -passout pass:a -inkey {stored}", certificate)
    open_ended = b"\x30\x80" + store[4:] + b"\0\0"
    for content in store, open_ended, base64.b64encode(store):
        assert names(tool, {"a.dat": content}) == ["PKCS#12 store"]
    for command in "pkey -aes128", "pkey -aes128 -traditional", "pkcs8 -topk8 -outform DER":
        assert names(tool, {"a.dat": openssl(f"{command} -passout pass:abcd", key())}) == ["encrypted private key"]


def test_a_key_of_openssh(tool):
    def field(content):
        return struct.pack(">I", len(content)) + content

    head = b"openssh-key-v1\0" + field(b"none") * 2 + field(b"") + struct.pack(">I", 1) + field(noise(51).encode())
    assert names(tool, {"id": base64.encodebytes(head + field(noise(136).encode()))}) == ["OpenSSH private key"]
    assert names(tool, {"id": base64.encodebytes(head)}) == []


def test_what_is_public_or_no_key_is_silent(tool):
    stored = tool.folder / tool.write("key.pem", key())
    lines = key().splitlines()
    files = {
        "certificate.pem": openssl(f"req -x509 -subj /CN=a -key {stored}"),
        "certificate.p12": openssl(f"req -x509 -subj /CN=a -key {stored} -outform DER"),
        "request.der": openssl(f"req -new -subj /CN=a -key {stored} -outform DER"),
        "public.key": openssl("pkey -pubout", key()),
        "headers.pem": lines[0] + b"\n" + lines[-1],
        "cut.pem": b"\n".join([*lines[:3], lines[-1]]),
    }
    assert findings(tool, files) == []


TOKENS = {
    "AKIA" + noise(16, string.ascii_uppercase + "234567"): "AWS access key",
    "ghp_" + noise(36): "GitHub token",
    f"github_pat_{noise(22)}_{noise(59)}": "GitHub token",
    "hf_" + noise(34): "Hugging Face token",
    f"sk-{noise(20)}T3BlbkFJ{noise(20)}": "OpenAI API key",
    f"sk-ant-api03-{noise(93)}AA": "Anthropic API key",
    f"SG.{noise(22)}.{noise(43)}": "SendGrid API key",
    f"xoxb-{noise(12, string.digits)}-{noise(13, string.digits)}-{noise(24)}": "Slack token",
    f"https://hooks.slack.com/services/T{noise(8).upper()}/B{noise(10).upper()}/{noise(24)}": "Slack webhook",
    stripe(): "Stripe secret key",
}


@pytest.mark.parametrize("token", TOKENS, ids=list(TOKENS.values()))
def test_a_token_is_one_finding_wherever_it_stands(tool, token):
    files = {
        "alone": token,
        "odd.png": " " + token,
        "a.json": json.dumps({"a": f"line\n{token}"}).replace("/", "\\/"),
        "a.plist": plistlib.dumps([token, "next"], fmt=plistlib.FMT_BINARY),
        "a.strings": f'"a" = "{token}";'.encode("utf-16"),
        "a.dylib": executable([f"Bearer {token}"]),
        "large.txt": " " * (WINDOW - 9) + token,
    }
    [finding] = findings(tool, files)
    assert finding["subject"].startswith(TOKENS[token])
    assert {exhibit["file"] for exhibit in finding["evidence"]} == {f"{APP}/{name}" for name in files}


def test_a_token_among_the_packed_strings_of_hermes(tool):
    strings = [b"before", stripe().encode(), b"after"]
    storage = b"".join(strings)
    header = struct.pack("<QI20x8I64x", 0x1F1903C103BC1FC6, 96, 0, 0, 0, 0, 0, len(strings), 0, len(storage))
    table = b"".join(struct.pack("<I", len(text) << 24 | storage.index(text) << 1) for text in strings)
    [finding] = findings(tool, {"main.jsbundle": header + table + storage, "plain": stripe()})
    assert len(finding["evidence"]) == 2


def test_examples_and_public_keys_are_silent(tool):
    access_key = next(iter(TOKENS))
    texts = [
        "AKIA" + "IOSFODNN7EXAMPLE",
        "sk_live_" + "x" * 24,
        "ghp_" + string.ascii_lowercase + string.digits,
        "sk_test_" + noise(24),
        "pk_live_" + noise(24),
        "AIza" + noise(35),
        "ghp_" + noise(35),
        f"a{access_key}",
        f"{access_key}A",
        f"https://a.s3.amazonaws.com/a?X-Amz-Credential={access_key}%2F2024",
    ]
    assert findings(tool, {"a.txt": "\n".join(texts)}) == []


@pytest.mark.parametrize("form", FORMATS)
def test_no_report_prints_a_secret(tool, form):
    plain = "sk_live_" + noise(24, string.ascii_lowercase)
    urls = [f"http://api.shop.com/{token}/a?{token}" for token in TOKENS if "/" not in token]
    files = {"a.txt": "\n".join([*urls, *TOKENS, f"http://{plain}.shop.com/"]), "a.pem": key(), f"{stripe()}.m": ""}
    done = tool.run(tool.write("Shop.ipa", app(OPT_OUT, files)), "--checks", "all", "-v", "--format", form)
    for secret in [*TOKENS, plain, key().splitlines()[9].decode()]:
        assert secret[-12:] not in done.stdout + done.stderr


@pytest.mark.parametrize("form", FORMATS)
def test_escaping_does_not_hide_a_token_from_the_mask(tool, form):
    files = {f"<{stripe()}>|[`.m": ""}
    done = tool.run(tool.write("Shop.ipa", app(files=files)), "--checks", "secrets", "-v", "--format", form)
    assert "development-files" in done.stdout
    assert stripe()[-12:] not in done.stdout


def test_what_one_family_finds_does_not_depend_on_the_others(tool):
    content = app(OPT_OUT, {"a.txt": stripe(), "b.png": f"http://api.shop.com/a {stripe(25)}", "c.der": key()})
    apart = [tool.scan(content, "--checks", family)["findings"] for family in ("network", "secrets")]
    assert labels(tool.scan(content, "--checks", "network,secrets")["findings"]) == labels(apart[0] + apart[1])


def test_a_baseline_excuses_only_what_it_had(tool):
    old = tool.write("old.ipa", app(files={"a.txt": stripe(), "a.swift": "", "a.xcconfig": ""}))
    files = {"moved.txt": f"{stripe(25)} {stripe()}", "a.swift": "", "b.swift": "", "a.xcconfig": ""}
    statuses = sorted((finding["rule"], finding["status"]) for finding in findings(tool, files, "--baseline", old))
    assert statuses == [
        ("development-files", "unchanged"),
        ("development-files", "wider"),
        ("secret", "new"),
        ("secret", "unchanged"),
    ]


def test_development_files(tool):
    quiet = ["embedded.mobileprovision", "Kit.h", "www/app.js", "level.map", "._a.swift", "environment.json"]
    assert findings(tool, dict.fromkeys(quiet, "")) == []
    kinds = {
        "Main.swift": "source code",
        "Debug.xcconfig": "build settings",
        "assets/.env.production": "environment files",
        "www/app.js.map": "source maps",
        "Shop.dSYM/Contents/Resources/DWARF/Shop": "debug symbols",
        "PlugIns/Tests.xctest/Tests": "tests",
        "AdHoc.mobileprovision": "spare profiles",
        "www/.git/HEAD": "version control",
    }
    assert sorted(finding["subject"] for finding in findings(tool, dict.fromkeys(kinds, ""))) == sorted(kinds.values())


def test_what_was_not_searched_is_named(tool):
    content = app(files={"Shop": executable(["hidden"], encrypted=True), "more.dat": app()})
    text = tool.run(tool.write("Shop.ipa", content), "--checks", "secrets").stdout
    assert "Shop (encrypted)" in text
    assert "more.dat" in text


def test_a_flood_of_false_keys_is_an_error_and_no_pass(tool):
    report = tool.scan(app(files={"a.bin": b"\x30\x40\x02\x01\x00\x02" * 5000}), "--checks", "secrets")
    assert report["verdict"] == "incomplete"


def supabase(role):
    parts = [{"alg": "HS256", "typ": "JWT"}, {"iss": "supabase", "ref": noise(20), "role": role}]
    encoded = [base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in parts]
    return ".".join([*encoded, noise(43)])


def test_a_jwt_is_a_secret_only_if_its_claims_say_so(tool):
    assert len(names(tool, {"a.json": json.dumps([supabase("service_role")])})) == 1
    assert names(tool, {"a.json": json.dumps([supabase("anon")])}) == []


@pytest.mark.parametrize("token", ["gsk_" + noise(52), "xai-" + noise(80), "hf_" + noise(34), "r8_" + noise(37)])
def test_a_token_in_a_row_of_sqlite(tool, token):
    database = sqlite3.connect(":memory:")
    database.execute("create table settings(name, value, note)")
    database.execute("insert into settings values('key', ?, 'production')", [token])
    database.commit()
    (alone,) = findings(tool, {"a.txt": token})
    assert labels(findings(tool, {"a.sqlite": database.serialize()})) == labels([alone])


def test_a_token_among_packed_literals(tool):
    packed = [f"invalid argumentgsk_{noise(52)}connection refused"]
    assert names(tool, {"Frameworks/core.dylib": executable(packed)}) == ["Groq API key"]


def test_a_name_a_run_in_base64_and_a_sandbox_key_are_silent(tool):
    inside = base64.b64encode(random.Random(1).randbytes(300)).decode()
    texts = [
        "hf_NavigationControllerDelegateProxyView",
        f"{inside}/AKIA{noise(16, 'ABCDEFGH234567')}/{inside}",
        "sk_test_" + noise(24),
    ]
    assert names(tool, {"a.json": json.dumps(texts)}) == []


def test_a_key_as_jwk_and_as_xml(tool):
    def part(size, encode):
        return encode(random.Random(size).randbytes(size)).decode()

    public = {"kty": "EC", "crv": "P-256", "x": part(32, base64.urlsafe_b64encode).rstrip("=")}
    private = public | {"d": base64.urlsafe_b64encode(random.Random(7).randbytes(32)).decode().rstrip("=")}
    modulus = f"<Modulus>{part(256, base64.b64encode)}</Modulus><Exponent>AQAB</Exponent>"
    files = {
        "a.json": json.dumps(private),
        "a.xml": f"<RSAKeyValue>{modulus}<D>{part(255, base64.b64encode)}</D></RSAKeyValue>",
    }
    assert [finding["rule"] for finding in findings(tool, files)] == ["private-key"] * 2
    assert findings(tool, {"a.json": json.dumps(public), "a.xml": f"<RSAKeyValue>{modulus}</RSAKeyValue>"}) == []


def test_a_symbol_that_holds_a_marker_is_silent(tool):
    assert names(tool, {"a.bin": b"\0\x014ligature_coverage_offset17h6744734fbbaeca3eE\0"}) == []
