"""An app's secrets reach no output."""

import json
import plistlib
import subprocess

import pytest
from apps import HTTP, OPT_OUT, app, exceptions, info, labels
from signing import Identity

URL_KEY = "https://bob:HIDDEN1@a.com/x?key=HIDDEN2"
MASKED_KEY = "https://***@a.com/x?key=***"
# What the first release gave the finding about that key.
FINGERPRINT = "b98a6499da160a220d752998d8d10422"
DOUBTFUL = {"NSExceptionAllowsInsecureHTTPLoads": "YES", "NSExceptionMinimumTLSVersion": "1.0", "pin": 86420975}
LEAKY = OPT_OUT | {
    "ApiKey": "HIDDEN3",
    "NSRequiresNIAPTLSPackageVersion": "HIDDEN4",
    "NSExceptionDomains": {
        URL_KEY: {"NSThirdPartyExceptionAllowsInsecureHTTPLoads": True, "token": "HIDDEN5"},
        "bob:HIDDEN6@b.com": "HIDDEN7",
        "c.com": DOUBTFUL | {"token": "HIDDEN8"},
        "d.com": HTTP | {"NSIncludesSubdomains": "HIDDEN9"},
    },
    "NSPinnedDomains": {"https://bob:HIDDEN10@e.com": {"token": "HIDDEN11"}},
    "https://bob:HIDDEN12@f.com": {},
}
URLS = ["http://c.com/a%3Fk%3DHIDDEN13", "http://bob@x.org:1HIDDEN14#x@d.com/", "http://g.com/token/HIDDEN15"]


@pytest.mark.parametrize(
    "command",
    [
        *[f"scan Shop.ipa -v --format {name}" for name in ("text", "json", "sarif", "html", "markdown", "github")],
        *[f"scan Shop.ipa --format {name}" for name in ("gitlab", "xcode")],
        "suggest Shop.ipa",
        "suggest Shop.ipa --format json",
        "explain Shop.ipa http://c.com/",
    ],
)
def test_no_output_holds_a_secret(tool, command):
    tool.write("Shop.ipa", app(LEAKY, {"config.json": json.dumps(URLS)}))
    done = tool.run(*command.split())
    output = (done.stdout + done.stderr).lower()
    assert "c.com" in output
    assert not any(f"hidden{digit}" in output for digit in range(10))
    assert "86420975" not in output


def test_a_mistyped_boolean_or_version_is_still_quoted(tool):
    text = tool.run(tool.write("Info.plist", info(exceptions({"c.com": DOUBTFUL}))), "-v").stdout
    assert "<string>YES</string>" in text and '"1.0"' in text


def test_an_error_quotes_no_value(tool):
    plist = "<plist><dict><key>Pin</key><integer>HIDDEN</integer></dict></plist>"
    done = tool.run(tool.write("Info.plist", plist))
    assert done.returncode == 3 and "HIDDEN" not in done.stdout + done.stderr


def test_a_masked_key_keeps_its_fingerprint_its_waiver_and_its_baseline(tool):
    report = tool.scan(app(exceptions({URL_KEY: HTTP})))
    (finding,) = report["findings"]
    assert (finding["subject"], finding["fingerprint"]) == (MASKED_KEY, FINGERPRINT)

    stored = tool.run("Shop.ipa", "--format", "json").stdout
    for key in (URL_KEY, MASKED_KEY):
        waivers = {"waivers": [{"rule": "invalid-domain-key", "subject": key, "reason": "x"}]}
        waived = tool.report("Shop.ipa", "--config", tool.write("config.json", json.dumps(waivers)))["waived"]
        assert labels(waived) == [f"invalid-domain-key {MASKED_KEY}"]
        compared = tool.report("Shop.ipa", "--baseline", tool.write("base.json", stored.replace(MASKED_KEY, key)))
        assert (compared["findings"][0]["status"], compared["fixed"]) == ("unchanged", [])


@pytest.mark.parametrize("form", ["text", "json", "html", "markdown"])
def test_a_url_in_the_inventory_or_in_a_certificate_is_masked(tool, form):
    request = "openssl req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj"
    subject = "/OU=" + URL_KEY.replace("/", "\\/")
    certificate = subprocess.run([*request.split(), subject], capture_output=True, check=True).stdout
    keys = plistlib.loads(info()) | {"NSCameraUsageDescription": f"Why? See ({URL_KEY}) for more"}
    content = app(files={"Info.plist": plistlib.dumps(keys), "a.pem": certificate})
    output = tool.run(tool.write("Shop.ipa", content), "--checks", "all", "-v", "--format", form).stdout
    assert "Why?" in output
    assert "HIDDEN" not in output


@pytest.mark.parametrize("form", ["text", "json", "sarif", "html", "markdown", "github", "gitlab", "xcode"])
def test_personal_data_in_a_path_is_masked(tool, form):
    private = ["jo.tester@mail.acme.com", "jo%40acme.com", "356938035643809", "a4:83:e7:12:34:56"]
    entries = [{"request": {"method": "GET", "url": f"http://api.acme.com/users/{each}/feed"}} for each in private]
    capture = tool.write("a.har", json.dumps({"log": {"entries": entries}}))
    plist = plistlib.loads(info(OPT_OUT)) | {"NSCameraUsageDescription": "See help.acme.com/a?token=hunter2hunter2"}
    shop = tool.write("Shop.ipa", app(files={"Info.plist": plistlib.dumps(plist)}))
    printed = tool.run(shop, "--traffic", capture, "--checks", "all", "--format", form).stdout
    assert "api.acme.com" in printed
    assert [each for each in [*private, "hunter2"] if each in printed] == []


def test_a_developers_name_in_a_certificate_is_not_printed(tool):
    certificate = Identity("iPhone Developer: Quillon Testwright (A1B2C3D4E5)").certificate
    report = tool.scan(app(files={"developer.cer": certificate}))
    assert len(report["bundles"][0]["pinning"]["certificates"]) == 1
    assert "Testwright" not in json.dumps(report)
