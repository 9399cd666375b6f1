"""The App Privacy Report, which names each app's hosts and no scheme."""

import json
import plistlib

import pytest
from apps import EXECUTABLE, HTTP, OPT_OUT, app, exceptions, labels
from test_captures import LOGIN, entry, of_rule, traffic

SHOP = "com.example.shop"
OPT_IN = OPT_OUT | exceptions({"shop.net": {"NSExceptionAllowsInsecureHTTPLoads": False}})
WIDE = exceptions({"shop.net": HTTP | {"NSIncludesSubdomains": True}})
ACCESS = {"type": "access", "category": "photos", "accessor": {"identifier": "org.diary.app"}}


def row(domain, bundle=SHOP, **more):
    return {"type": "networkActivity", "bundleID": bundle, "domain": domain, "initiatedType": "AppInitiated"} | more


def lines(*rows):
    return "".join(json.dumps(each) + "\n" for each in rows)


def privacy_report(tool, *rows):
    return "--traffic", tool.write("r.ndjson", lines(ACCESS, *rows))


def info(identifier, ats):
    return plistlib.dumps({"CFBundleIdentifier": identifier, "CFBundleExecutable": "X", "NSAppTransportSecurity": ats})


def hidden(ats, files=None, identifier=SHOP):
    """An app whose executable is missing, which hides its code as encryption does."""
    return app(files={"Info.plist": info(identifier, ats)} | (files or {}))


def suggest(tool, content, *arguments):
    text = tool.run("suggest", tool.write("Shop.ipa", content), *arguments).stdout
    return plistlib.loads(text.encode())["NSAppTransportSecurity"], " ".join(text.split())


def test_a_contacted_subdomain_is_unprotected_and_no_endpoint(tool):
    report = tool.scan(hidden(OPT_IN), *privacy_report(tool, row("API.shop.net"), row("2a00:1450::a"), row("8.8.8.8")))
    [finding] = of_rule(report, "unprotected-subdomain")
    assert (finding["subject"], finding["confidence"]) == ("api.shop.net", "high")
    assert finding["message"].startswith("The app contacted")
    assert (of_rule(report, "cleartext-endpoint"), report["bundles"][0]["endpoints"]) == ([], [])
    assert "trafficWarnings" not in report


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([row("shop.net"), row("img.shop.net", context="shop.net")], None),
        ([row("shop.net")], "shows only shop.net itself, and no subdomain. The code was not searched, and the report"),
        ([row("other.org")], "shows neither the domain nor a subdomain, but the report"),
        ([row("shop.net"), row("www.shop.net", initiatedType="NonAppInitiated")], "shows only shop.net itself"),
    ],
)
def test_it_answers_whether_subdomains_are_used(tool, rows, says):
    report = tool.scan(hidden(WIDE), *privacy_report(tool, *rows))
    messages = [finding["message"] for finding in of_rule(report, "unverified-subdomains")]
    assert [says in message for message in messages] == ([True] if says else [])
    assert not of_rule(report, "unused-subdomains") + of_rule(report, "unused-exception")


def test_a_contact_is_a_use_that_the_code_does_not_show(tool):
    assert of_rule(tool.scan(app(WIDE)), "unused-exception")
    report = tool.scan(app(WIDE), *privacy_report(tool, row("img.shop.net")))
    assert labels(report["findings"]) == ["cleartext-domain shop.net"]


PRIVATE_ROWS = [
    row("diary.shop.net", "org.diary.app"),
    row("diary.shop.net", f"{SHOP}.diary"),
    row("diary.shop.net", initiatedType="NonAppInitiated"),
    row("no host: diary", "org.diary.app"),
]


def test_a_report_without_the_app_is_named_and_changes_nothing(tool):
    arguments = privacy_report(tool, *PRIVATE_ROWS)
    report = tool.scan(hidden(WIDE), *arguments)
    assert labels(report["findings"]) == labels(tool.scan(hidden(WIDE))["findings"])
    [warning] = report["trafficWarnings"]
    assert SHOP in warning["message"]
    done = tool.run("Shop.ipa", *arguments)
    assert "no evidence about that app" in done.stderr
    assert "no evidence about that app" in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    "command",
    ["--verbose", "--format json", "--format html", "--format sarif", "suggest", "probe --allow unused.invalid"],
)
def test_other_apps_and_the_users_browsing_reach_no_output(tool, command):
    rows = lines(ACCESS, row("api.shop.net", context="diary.org"), *PRIVATE_ROWS, PRIVATE_ROWS[0])
    tool.write("Shop.ipa", app(OPT_IN))
    done = tool.run(*command.split(), "Shop.ipa", "--traffic", tool.write("r.ndjson", rows[:-10]))
    assert done.returncode == 3
    assert "r.ndjson: line 7: not valid JSON: it is cut short" in done.stderr
    assert "diary" not in done.stdout + done.stderr


def test_each_bundle_gets_its_own_rows(tool):
    folders = {"share": "PlugIns/S.appex", "watch": "Watch/W.app", "clip": "AppClips/C.app"}
    files = {f"{folder}/Info.plist": info(f"{SHOP}.{name}", OPT_IN) for name, folder in folders.items()}
    files |= {f"{folder}/X": EXECUTABLE for folder in folders.values()}
    rows = [row("main.shop.net", SHOP.upper()), *[row(f"{name}.shop.net", f"{SHOP}.{name}") for name in folders]]
    report = tool.scan(hidden(OPT_IN, files), *privacy_report(tool, *rows))
    found = {(finding["bundle"], finding["subject"]) for finding in of_rule(report, "unprotected-subdomain")}
    assert found == {(SHOP, "main.shop.net")} | {(f"{SHOP}.{name}", f"{name}.shop.net") for name in folders}


def test_it_serves_several_inputs_unless_a_har_file_is_given_too(tool):
    inputs = [tool.write(f"{name}.ipa", hidden(OPT_IN, identifier=f"com.example.{name}")) for name in "abc"]
    arguments = privacy_report(tool, row("a.shop.net", "com.example.a"), row("b.shop.net", "com.example.b"))
    reports = json.loads(tool.run(*inputs, *arguments, "--format", "json").stdout)["inputs"]
    found = [[finding["subject"] for finding in of_rule(each, "unprotected-subdomain")] for each in reports]
    assert found == [["a.shop.net"], ["b.shop.net"], []]
    assert ["trafficWarnings" in each for each in reports] == [False, False, True]
    assert "belongs to one app" in tool.run(*inputs, *arguments, *traffic(tool, entry())).stderr


@pytest.mark.parametrize("ats", [OPT_OUT, WIDE])
def test_it_narrows_nothing_where_code_is_hidden(tool, ats):
    suggested, text = suggest(tool, hidden(ats), *privacy_report(tool, row("api.shop.net")))
    assert suggested == ats
    assert "shows no schemes" in text


def test_it_does_not_narrow_an_entry_that_a_har_file_is_silent_about(tool):
    arguments = [*privacy_report(tool, row("api.shop.net")), *traffic(tool, entry("https://other.org/"))]
    assert suggest(tool, hidden(WIDE), *arguments)[0] == WIDE


def test_a_contacted_host_keeps_its_http_where_the_code_was_searched(tool):
    arguments = privacy_report(tool, row("api.shop.net"), row("r3.o.lencr.org"))
    assert suggest(tool, app(WIDE), *arguments)[0] == exceptions({"api.shop.net": HTTP})
    assert "check that the app uses HTTPS for api.shop.net." in suggest(tool, app(OPT_OUT), *arguments)[1]


def test_it_does_not_show_credentials_to_be_fixed(tool):
    tool.write("Shop.ipa", app(OPT_OUT))
    tool.write("old.json", tool.run("Shop.ipa", *traffic(tool, LOGIN), "--format", "json").stdout)

    def fixed(*arguments):
        report = tool.report("Shop.ipa", "--baseline", "old.json", *arguments)
        return any(finding["rule"] == "cleartext-credentials" for finding in report["fixed"])

    assert fixed(*traffic(tool, entry()))
    assert not fixed(*privacy_report(tool, row("api.shop.net")))


def test_probe_takes_its_hosts(tool):
    tool.write("Shop.ipa", hidden({}))
    done = tool.run(
        "probe", "Shop.ipa", "--allow", "unused.invalid", "--format", "json", *privacy_report(tool, row("api.shop.net"))
    )
    assert "api.shop.net" in done.stdout


CONTENT = lines(ACCESS, row("api.shop.net"))
FORMS = {
    "byte order mark": CONTENT.encode("utf-8-sig"),
    "UTF-16": CONTENT.encode("utf-16"),
    "CRLF and blank lines": "\r\n" + CONTENT.replace("\n", "\r\n \r\n"),
    "a new type of record": CONTENT + lines({"type": "other", "domain": 1}),
    "sections, as in a beta of iOS 15": lines(
        {"_marker": "<metadata>", "recordType": "networkActivity"},
        {"bundleID": SHOP, "domain": "api.shop.net"},
        {"_marker": "<end-of-section>"},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read(tool, form):
    report = tool.scan(hidden(OPT_IN), "--traffic", tool.write("r.json", FORMS[form]))
    assert (len(of_rule(report, "unprotected-subdomain")), report["errors"]) == (1, [])


@pytest.mark.parametrize(
    "odd", ['{"type": "networkActivity"}', "[]", '{"type": "netw', json.dumps(row("a" * 70_000))], ids=range(4)
)
def test_an_unreadable_line_is_named_and_the_others_count(tool, odd):
    content = lines(ACCESS) + odd + "\n" + CONTENT
    report = tool.scan(hidden(OPT_IN), "--traffic", tool.write("r.ndjson", content))
    [error] = report["errors"]
    assert "line 2" in error["message"] or error["line"] == 2
    assert of_rule(report, "unprotected-subdomain")


def test_a_domain_that_is_no_host_is_a_warning(tool):
    report = tool.scan(hidden(OPT_IN), *privacy_report(tool, row("api.shop.net"), row("")))
    assert (report["errors"], report["trafficWarnings"][0]["line"]) == ([], 3)


def test_a_retest_without_a_capture_fixes_nothing_that_one_showed(tool):
    request = {"request": {"url": "http://feed.org/", "headers": [{"name": "Cookie", "value": "a=b"}]}}
    har = tool.write("old.har", json.dumps({"log": {"entries": [request]}}))
    contacts = tool.write("old.ndjson", lines(row("api.shop.net")))
    tool.run(tool.write("Shop.ipa", app(OPT_IN)), "--traffic", har, "--traffic", contacts, "--output", "json=old.json")

    def retest(*options):
        report = tool.report("Shop.ipa", "--baseline", "old.json", *options)
        return [{finding["rule"] for finding in report.get(key, [])} for key in ("fixed", "notRetested")]

    by_request = {"cleartext-credentials", "cleartext-endpoint", "hosts-outside-opt-in"}
    assert retest() == [set(), by_request | {"unprotected-subdomain"}]
    newer = tool.write("new.ndjson", lines(row("shop.net")))
    assert retest("--traffic", newer) == [{"unprotected-subdomain"}, by_request]
    assert "4 not retested" in " ".join(tool.run("Shop.ipa", "--baseline", "old.json").stdout.split())
