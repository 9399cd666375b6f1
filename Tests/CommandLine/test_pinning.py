"""What a report says of pins, pinning libraries and certificates."""

import base64
import hashlib
import json
import plistlib
import ssl
import subprocess

import pytest
from apps import APP, EXECUTABLE, app, info
from compiling import objective_c

DIGESTS = [letter * 42 + "A=" for letter in "AB"]
PINS = {"NSPinnedCAIdentities": [{"SPKI-SHA256-BASE64": digest} for digest in DIGESTS]}


def openssl(*arguments, stdin=None):
    return subprocess.run(["openssl", *arguments], input=stdin, capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def certificate():
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout /dev/null -days 30 -subj"
    pem = openssl(*request.split(), "/O=Acme/CN=api.acme.com")
    key = openssl("pkey", "-pubin", "-outform", "DER", stdin=openssl("x509", "-pubkey", "-noout", stdin=pem))
    expiry = openssl("x509", "-enddate", "-noout", "-dateopt", "iso_8601", stdin=pem).decode()
    facts = {
        "subject": "/O=Acme/CN=api.acme.com",
        "expiry": expiry.removeprefix("notAfter=").split()[0],
        "pin": base64.b64encode(hashlib.sha256(key).digest()).decode(),
    }
    return {"pem": pem, "der": ssl.PEM_cert_to_DER_cert(pem.decode()), "facts": facts}


def pinning(tool, content, *arguments):
    return tool.scan(content, *arguments)["bundles"][0]["pinning"]


def with_trustkit(domains):
    return {"Info.plist": plistlib.dumps(plistlib.loads(info()) | {"TSKConfiguration": {"TSKPinnedDomains": domains}})}


def test_only_pins_that_work_count(tool):
    ats = {"NSPinnedDomains": {"api.acme.com": PINS, "empty.acme.com": {}, "https://bad.acme.com": PINS}}
    assert pinning(tool, app(ats), "--config-only")["hosts"] == ["api.acme.com"]


def test_only_enforced_pins_of_trustkit_count(tool):
    hashes = {"TSKPublicKeyHashes": DIGESTS}
    domains = {
        "api.acme.com": hashes,
        "report.acme.com": hashes | {"TSKEnforcePinning": False},
        "old.acme.com": hashes | {"TSKExpirationDate": "2020-01-01"},
    }
    assert pinning(tool, app(files=with_trustkit(domains)))["hosts"] == ["api.acme.com"]


@pytest.mark.parametrize(
    ("framework", "pins"),
    [("TrustKit", True), ("ssl_pinning_plugin", True), ("WultraSSLPinning", True), ("SpinningWheel", False)],
)
def test_a_framework_is_known_by_its_name(tool, framework, pins):
    content = app(files={f"Frameworks/{framework}.framework/{framework}": EXECUTABLE})
    assert pinning(tool, content)["libraries"] == [framework] * pins


@pytest.mark.needs("lld")
def test_trustkit_is_found_when_linked_statically(tool):
    code = objective_c("@implementation Client - (void)setPinningValidatorCallback:(id)block {} @end", "smallest")
    assert pinning(tool, app(files={"Shop": code}))["libraries"] == ["TrustKit"]


@pytest.mark.needs("lld")
@pytest.mark.parametrize("is_used", [True, False])
def test_alamofire_counts_only_where_the_app_names_its_evaluator(tool, is_used):
    declaration = 'void make(void) __asm__("_$s9Alamofire24PublicKeysTrustEvaluatorCMa");'
    files = {"Frameworks/Alamofire.framework/Alamofire": objective_c(declaration + "void make(void) {}")}
    if is_used:
        files["Shop"] = objective_c(declaration + "void use(void) { make(); }")
    assert pinning(tool, app(files=files))["libraries"] == ["Alamofire"] * is_used


@pytest.mark.parametrize(
    ("name", "form"), [("api.cer", "der"), ("API.CRT", "pem"), ("logo.png", "der"), ("Certs/api", "pem")]
)
def test_a_certificate_is_known_by_its_content(tool, certificate, name, form):
    found = pinning(tool, app(files={name: certificate[form]}))["certificates"]
    assert found == [{"file": f"{APP}/{name}"} | certificate["facts"]]


def test_a_certificate_as_windows_saves_it(tool, certificate):
    saved = b"\xef\xbb\xbfBag Attributes\r\n" + certificate["pem"].replace(b"\n", b"\r\n")
    [found] = pinning(tool, app(files={"api.pem": saved}))["certificates"]
    assert found["pin"] == certificate["facts"]["pin"]


def test_a_damaged_certificate_is_no_certificate_and_no_error(tool, certificate):
    files = {"cut.cer": certificate["der"][:200], "cut.pem": certificate["pem"][:200], "empty.crt": b""}
    report = tool.scan(app(files=files))
    assert (report["verdict"], report["bundles"][0]["pinning"]["certificates"]) == ("pass", [])


def test_a_flood_of_certificates_meets_a_limit(tool):
    flood = b"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n" * 10_001
    [error] = tool.scan(app(files={"roots.pem": flood}))["errors"]
    assert "limit of 10,000 certificates" in error["message"]


def test_the_text_report_marks_pinned_hosts(tool, certificate):
    files = {"hosts.json": json.dumps(["https://api.acme.com/", "https://cdn.acme.com/"]), "a.cer": certificate["der"]}
    text = tool.run(tool.write("Shop.ipa", app({"NSPinnedDomains": {"api.acme.com": PINS}}, files))).stdout
    rows = {line.split()[0]: line for line in text.split("\nEndpoints\n")[1].splitlines() if line}
    assert "pinned" in rows["api.acme.com"] and "pinned" not in rows["cdn.acme.com"]
    assert "will refuse a proxy" in text and certificate["facts"]["pin"] in text


def test_hidden_code_may_pin(tool):
    text = tool.run(tool.write("Shop.ipa", app(files={"Frameworks/Kit.framework/Info.plist": info()}))).stdout
    assert "could not be read may pin" in " ".join(text.split())


TRUSTKIT_PINS = [letter * 42 + "A=" for letter in "BC"]
TRUSTKIT_DOMAIN = {"TSKPublicKeyHashes": TRUSTKIT_PINS, "TSKIncludeSubdomains": True}
EXCLUDED = {"TSKExcludeSubdomainFromParentPolicy": True}


@pytest.mark.parametrize(
    ("domains", "is_pinned"),
    [
        ({"acme.com": TRUSTKIT_DOMAIN}, True),
        ({"acme.com": TRUSTKIT_DOMAIN | {"TSKIncludeSubdomains": "YES"}}, True),
        ({"*.acme.com": TRUSTKIT_DOMAIN}, False),
        ({"acme.com": TRUSTKIT_DOMAIN, "api.acme.com": EXCLUDED}, False),
        ({"acme.com": TRUSTKIT_DOMAIN, "www.acme.com": EXCLUDED}, True),
        # TrustKit does not start with any of these.
        ({"acme.com": TRUSTKIT_DOMAIN | {"TSKPublicKeyHashes": TRUSTKIT_PINS[:1]}}, False),
        ({"acme.com": TRUSTKIT_DOMAIN, "appspot.com": TRUSTKIT_DOMAIN}, False),
        ({"acme.com": TRUSTKIT_DOMAIN, "www.other.com": EXCLUDED}, False),
    ],
)
def test_trustkit_is_read_as_its_source_reads_it(tool, domains, is_pinned):
    tool.write(".ipa-audit.json", json.dumps({"version": 1, "requirePins": ["api.acme.com"]}))
    plist = plistlib.loads(info()) | {"TSKConfiguration": {"TSKPinnedDomains": domains}}
    assert tool.scan(app(files={"Info.plist": plistlib.dumps(plist)}))["verdict"] == ("pass" if is_pinned else "fail")
