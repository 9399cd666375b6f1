"""What was not read never counts as clean, and what is not loaded gives no finding."""

import json
import plistlib

import pytest
from apps import HTTP, OPT_OUT, app, exceptions, labels
from compiling import objective_c


def status(report, number):
    return next(row["status"] for row in report["checklist"] if row["test"].endswith(number))


@pytest.mark.needs("lld")
@pytest.mark.parametrize("is_shipped", [False, True])
def test_a_linked_library_that_is_missing_leaves_the_code_unread(tool, is_shipped):
    library = objective_c("int helper(void) { return 1; }", linker_flags="-install_name @rpath/Shop.debug.dylib")
    tool.write("helper.dylib", library)
    code = objective_c(
        "int helper(void); int run(void) { return helper(); }", linker_flags=f"{tool.folder}/helper.dylib"
    )
    files = {"Shop": code} | ({"Shop.debug.dylib": library} if is_shipped else {})
    report = tool.scan(app(exceptions({"feed.acme.com": HTTP}), files))
    rules = {finding["rule"] for finding in report["findings"]}
    assert ("code-not-inspected" in rules, "unused-exception" in rules) == (not is_shipped, is_shipped)


def test_the_verdict_names_a_language_that_no_rule_reads(tool):
    shop = tool.write("Shop.ipa", app(files={"main.jsbundle": "var __BUNDLE_START_TIME__ = 0;"}))
    assert "JavaScript" in tool.run(shop).stdout.strip().split("\n\n")[-1]
    assert [each["file"][-13:] for each in tool.report(shop)["bundles"][0]["code"]["languagesNotRead"]] == [
        "main.jsbundle"
    ]


@pytest.mark.parametrize(
    ("page", "fails"),
    [
        ("www/lib/view/demo/index.html", False),
        ("www/node_modules/other/examples/a.html", False),
        ("www/lib/view/index.html", True),
        ("www/demo/index.html", True),
    ],
)
def test_only_a_librarys_own_demo_is_a_mention(tool, page, fails):
    files = {
        "www/package.json": "{}",
        "www/lib/view/bower.json": "{}",
        page: '<html><script src="http://cdn.acme.com/a.js"></script></html>',
    }
    failing = [finding for finding in tool.scan(app(OPT_OUT, files))["findings"] if finding["failsGate"]]
    assert ("cleartext-script cdn.acme.com" in labels(failing)) == fails


def test_the_home_page_in_a_licence_is_no_endpoint(tool):
    licence = "http://projects.acme.com/socket/\n\nThis library is in the public domain. It comes with no warranty.\n"
    assert tool.scan(app(OPT_OUT, {"Socket.LICENSE": licence}))["bundles"][0]["endpoints"] == []


@pytest.mark.parametrize("header", ["Host", ":authority"])
def test_a_request_that_was_recorded_by_address_counts_for_its_name(tool, header):
    request = {"method": "GET", "url": "http://203.0.113.14/v1", "headers": [{"name": header, "value": "api.acme.com"}]}
    capture = tool.write("a.har", json.dumps({"log": {"entries": [{"request": request, "response": {"status": 200}}]}}))
    ats = exceptions({"api.acme.com": HTTP})
    suggested = tool.run("suggest", tool.write("Shop.ipa", app(ats)), "--traffic", capture).stdout
    assert plistlib.loads(suggested.encode())["NSAppTransportSecurity"] == ats


def test_a_private_first_party_host_needs_a_pin_too(tool):
    digests = [{"SPKI-SHA256-BASE64": letter * 42 + "A="} for letter in "BC"]
    pins = {"NSPinnedDomains": {"api.acme.com": {"NSPinnedCAIdentities": digests}}}
    tool.write(".ipa-audit.json", json.dumps({"version": 1, "firstPartyDomains": ["acme.com", "acme.local"]}))
    for urls, expected in [
        (["https://api.acme.com/"], "pass"),
        (["https://api.acme.com/", "https://hub.acme.local/"], "review"),
    ]:
        assert status(tool.scan(app(pins, {"hosts.json": json.dumps(urls)})), "0385") == expected
