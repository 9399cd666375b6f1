"""Each OWASP test fails on its own condition, and passes only on what was read."""

import json
import plistlib

import pytest
from apps import APP, HTTP, LOWERED, OPT_OUT, ROOT, app, exceptions, info
from compiling import client, objective_c
from snapshot_inputs import PIN, bundle, executable, zipped

PINS = {"NSPinnedCAIdentities": [{"SPKI-SHA256-BASE64": PIN}]}
PINNED = {"NSPinnedDomains": {"api.acme.com": PINS}}
HIDDEN = {"strings": ["secret"], "encrypted": True}
READ_IN_CODE = ["0321", "0323", "0343", "0344", "0345", "0396", "0397"]


def rows(report):
    return {row["test"].removeprefix("MASTG-TEST-"): row for row in report["checklist"]}


def not_passed(report):
    """Without the test of pins, which no app passes unless it has some."""
    return {test: row["status"] for test, row in rows(report).items() if row["status"] != "pass" and test != "0385"}


def with_code(ats=None, **code):
    return app(ats, {"Shop": executable(**code)})


@pytest.mark.parametrize(
    ("ats", "expected"),
    [
        (None, {}),
        (OPT_OUT, {"0322": "fail", "0342": "fail"}),
        (OPT_OUT | {"NSAllowsArbitraryLoadsForMedia": False}, {"0342": "review"}),
        ({"NSAllowsArbitraryLoadsInWebContent": True}, {"0322": "fail", "0342": "review"}),
        ({"NSAllowsLocalNetworking": True}, {"0322": "fail"}),
        (exceptions({"acme.com": HTTP}), {"0322": "fail"}),
        (exceptions({"acme.com": LOWERED}), {"0342": "fail"}),
        (exceptions({"localhost": HTTP}), {"0322": "fail"}),
        (exceptions({"localhost": LOWERED}), {"0342": "fail"}),
        (exceptions({"http://acme.com": HTTP}), {"0322": "review", "0342": "review"}),
    ],
)
def test_the_policy(tool, ats, expected):
    assert not_passed(tool.scan(app(ats))) == expected


@pytest.mark.parametrize(
    ("ats", "text", "status"),
    [
        (OPT_OUT, "http://api.acme.com/", "fail"),
        (OPT_OUT, "Read more at http://api.acme.com/ today, or write to us.", "review"),
        (None, "http://api.acme.com/", "review"),
        (None, "https://api.acme.com/", "pass"),
    ],
)
def test_a_url(tool, ats, text, status):
    assert rows(tool.scan(with_code(ats, strings=[text])))["0321"]["status"] == status


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        ({"imports": ["_socket", "_connect"]}, ["0323"]),
        ({"imports": ["_SSL_CTX_new"]}, ["0323", "0345"]),
        ({"imports": ["_OBJC_CLASS_$_SFSafariViewController"]}, []),
        ({"imports": ["_sec_protocol_options_set_tls_min_version"]}, ["0344"]),
        ({"selectors": ["setTLSMinimumSupportedProtocol:"]}, ["0343"]),
        ({"selectors": ["credentialForTrust:"]}, ["0396"]),
        ({"selectors": ["credentialForTrust:"], "imports": ["_OBJC_CLASS_$_WKWebView"]}, ["0396", "0397"]),
    ],
)
def test_an_import_is_a_lead(tool, code, tests):
    assert not_passed(tool.scan(with_code(**code))) == dict.fromkeys(tests, "review")


CALLS = {
    "- (void)set:(id)s { [s setTLSMinimumSupportedProtocolVersion:0x301]; }": {"0343": "fail"},
    "- (void)set:(id)s { [s setTLSMinimumSupportedProtocolVersion:0x303]; }": {},
    "- (void)set:(id)s { [s setTLSMinimumSupportedProtocolVersion:mode]; }": {"0343": "review"},
    "- (void)set:(void *)o { sec_protocol_options_set_min_tls_protocol_version(o, 0x302); }": {"0344": "fail"},
    "- (void)set:(void *)o { sec_protocol_options_set_max_tls_protocol_version(o, 0x302); }": {"0344": "fail"},
    "- (void)set:(void *)o { sec_protocol_options_set_max_tls_protocol_version(o, mode); }": {"0344": "review"},
    "- (void)set:(void *)o { SSLSetProtocolVersionMin(o, 4); }": {"0345": "review"},
    "- (void)set:(void *)o { SSLSetProtocolVersionMin(o, 6); }": {"0345": "review"},
    "- (void)run:(id)s { [s streamTaskWithHostName:s port:s]; }"
    "- (id)streamTaskWithHostName:(id)h port:(id)p { return h; }": {"0323": "review"},
    "HANDLER { ACCEPT; }": {"0396": "fail"},
    "HANDLER { if (lax) ACCEPT; else DECLINE; }": {"0396": "review"},
    "HANDLER { if (SecTrustEvaluateWithError(TRUST, 0)) ACCEPT; else DECLINE; }": {},
    "- (void)webView:(id)view didReceiveAuthenticationChallenge:ARGUMENTS { ACCEPT; }": {"0397": "fail"},
    "- (void)webView:(id)v didReceiveAuthenticationChallenge:ARGUMENTS { if (lax) ACCEPT; else DECLINE; }": {
        "0397": "review"
    },
    "- (void)set:(id)policy { [policy setAllowInvalidCertificates:1]; }": {"0396": "fail"},
    "- (void)set:(id)policy { if (lax) [policy setAllowInvalidCertificates:1]; }": {"0396": "review"},
    "- (void)set:(id)request { [request setValidatesSecureCertificate:0]; }": {"0345": "review", "0396": "review"},
}


@pytest.mark.needs("lld")
@pytest.mark.parametrize("method", CALLS)
def test_a_call_answers_the_test_of_its_own_api(tool, method):
    assert not_passed(tool.scan(app(files={"Shop": client(method)}))) == CALLS[method]


@pytest.mark.needs("lld")
def test_an_explained_call_does_not_excuse_the_import_of_another_api(tool):
    source = """
        void *kept = sec_protocol_options_set_min_tls_protocol_version;
        void set(id session) { [session setTLSMinimumSupportedProtocolVersion:0x303]; }
    """
    assert not_passed(tool.scan(app(files={"Shop": objective_c(source)}))) == {"0344": "review"}


@pytest.mark.parametrize("name", ["ssl_lib.c", "ssl/ssl_lib.c", "src/ssl/ssl_lib.cc"])
def test_a_stripped_openssl_is_a_lead(tool, name):
    assert not_passed(tool.scan(with_code(strings=[name]))) == {"0323": "review", "0345": "review"}


def with_extension(ats=None, **code):
    return zipped(bundle(APP, "Shop", PINNED) | bundle(f"{APP}/PlugIns/Share.appex", "Share", ats, **code))


FIRST_PARTY = {"firstPartyDomains": ["acme.com"]}
REQUIRED = {"requirePins": ["api.acme.com"]}
API, PAY, ADS = "https://api.acme.com/", "https://pay.acme.com/", "https://ads.net/"
FOR_IOS_13 = plistlib.dumps(plistlib.loads(info(PINNED)) | {"MinimumOSVersion": "13.0"})
PIN_CASES = {
    "no pins": (with_code(), {}, "review"),
    "all pinned": (with_code(PINNED, strings=[API]), {}, "pass"),
    "hidden code": (with_code(PINNED, **HIDDEN), {}, "review"),
    "a host of unknown party": (with_code(PINNED, strings=[ADS]), {}, "review"),
    "a third party": (with_code(PINNED, strings=[API, ADS]), FIRST_PARTY, "pass"),
    "only third parties": (with_code(PINNED, strings=[ADS]), FIRST_PARTY, "review"),
    "a first party": (with_code(PINNED, strings=[PAY]), FIRST_PARTY, "review"),
    "required, with hidden code": (with_code(PINNED, **HIDDEN), REQUIRED, "pass"),
    "required and first party": (with_code(PINNED, strings=[API, ADS]), REQUIRED | FIRST_PARTY, "pass"),
    "a first party beside the required": (with_code(PINNED, strings=[API, PAY]), REQUIRED | FIRST_PARTY, "review"),
    "required and missing": (with_code(PINNED), {"requirePins": ["pay.acme.com"]}, "fail"),
    "an empty pin": (with_code({"NSPinnedDomains": {"api.acme.com": {}}}), {}, "fail"),
    "an extension without the pin": (with_extension(strings=[API]), REQUIRED, "review"),
    "a hidden extension without the pin": (with_extension(**HIDDEN), REQUIRED, "review"),
    "an extension with the pin": (with_extension(PINNED, strings=[API]), REQUIRED, "pass"),
    "an extension with other hosts": (with_extension(strings=[ADS]), REQUIRED, "pass"),
    "a system without pins": (app(files={"Info.plist": FOR_IOS_13}), REQUIRED, "review"),
}


@pytest.mark.parametrize("case", PIN_CASES)
def test_pins(tool, case):
    content, config, status = PIN_CASES[case]
    tool.write(".ipa-audit.json", json.dumps({"version": 1} | config))
    assert rows(tool.scan(content))["0385"]["status"] == status


def test_hidden_code_passes_nothing_that_lies_in_code(tool):
    report = tool.scan(with_code(**HIDDEN))
    assert not_passed(report) == dict.fromkeys(READ_IN_CODE, "review")
    assert "decrypted copy: Shop" in rows(report)["0343"]["note"]


def test_code_that_was_not_followed_passes_nothing(tool):
    for_intel = executable().replace(b"\x0c\x00\x00\x01", b"\x07\x00\x00\x01", 1)
    assert not_passed(tool.scan(app(files={"Shop": for_intel}))) == dict.fromkeys(READ_IN_CODE, "review")


@pytest.mark.needs("lld")
def test_a_short_string_in_code_without_function_starts_is_unseen(tool):
    code = objective_c("long address(void) { return 0x2F2F3A70747468; }", linker_flags="-no_function_starts")
    assert rows(tool.scan(app(files={"Shop": code})))["0321"]["status"] == "review"


def test_a_closed_archive_may_hold_urls(tool):
    assert not_passed(tool.scan(app(files={"pages.zip": app()}))) == {"0321": "review"}


def test_what_the_user_left_out_is_not_run(tool):
    skipped = dict.fromkeys(READ_IN_CODE, "not-run")
    assert not_passed(tool.scan(app(), "--config-only")) == skipped
    assert not_passed(tool.report(tool.write("Info.plist", info()))) == skipped


@pytest.mark.parametrize("content", [b"PK", app(files={"PlugIns/Share.appex/Info.plist": b"<plist"})], ids=range(2))
def test_an_incomplete_audit_passes_nothing(tool, content):
    assert {row["status"] for row in tool.scan(content, "--checks", "all")["checklist"]} <= {"review", "fail"}


def test_a_bare_executable_has_no_policy_to_pass(tool):
    assert not_passed(tool.report(tool.write("Shop", executable()))) == {"0322": "review", "0342": "review"}


def test_a_waiver_excuses_no_test(tool):
    tool.write(".ipa-audit.json", json.dumps({"version": 1, "waivers": [{"rule": "ats-disabled", "reason": "Later"}]}))
    report = tool.scan(app(OPT_OUT))
    row = rows(report)["0322"]
    assert (report["verdict"], row["status"], row["rules"]) == ("pass", "fail", ["ats-disabled"])
    assert row["fingerprints"] == [report["waived"][0]["fingerprint"]]


def test_only_the_families_that_ran_are_listed(tool):
    assert rows(tool.scan(app(), "--checks", "signing,secrets")).keys() == {"0220", "0261", "0362", "0214"}


def test_the_other_families(tool):
    shared = plistlib.dumps(plistlib.loads(info()) | {"LSSupportsOpeningDocumentsInPlace": True})
    files = {"Info.plist": shared, "Shop": executable(imports=["_OBJC_CLASS_$_UIWebView"], **HIDDEN)}
    report = tool.scan(app(files=files), "--checks", "signing,secrets,platform")
    unsigned = {"0220": "review", "0261": "review", "0362": "review"}
    expected = unsigned | {"0214": "review", "0228": "fail", "0303": "review", "0331": "fail"}
    assert not_passed(report).items() >= expected.items()
    readable = {"0219", "0229", "0230", "0360", "0390"}
    assert set(rows(report)) - set(not_passed(report)) == readable


def test_every_static_test_that_a_rule_cites_is_listed(tool):
    dynamic = {"MASTG-TEST-0236"}
    cited = {word.strip(",") for page in ROOT.glob("Rules/*/rule.md") for word in page.read_text().split()}
    listed = {row["test"] for row in tool.scan(app(), "--checks", "all")["checklist"]}
    assert {word for word in cited if word.startswith("MASTG-TEST-")} - dynamic <= listed


@pytest.mark.parametrize(
    ("options", "shows"), [("--format text", False), ("--verbose", True), ("--format markdown", True)]
)
def test_the_formats_that_show_it(tool, options, shows):
    assert ("MASTG-TEST-0343" in tool.run(tool.write("Shop.ipa", app()), *options.split()).stdout) == shows
