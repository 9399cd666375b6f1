"""What the report says of the policy as a whole, and of keys that are not what they seem."""

import plistlib
import re

import pytest
from apps import HTTP, OPT_OUT, app, exceptions, info, labels

ATS = "NSAppTransportSecurity"


def plist(ats=None, fmt=plistlib.FMT_XML, **keys):
    return plistlib.dumps(plistlib.loads(info(ats)) | keys, fmt=fmt)


def table(tool, ats, minimum, sdk):
    tool.write("Info.plist", plist(ats, MinimumOSVersion=minimum, DTSDKName=f"iphoneos{sdk}"))
    lines = tool.run("Info.plist").stdout.split("Effective policy\n")[1].split("\n\n")[0].splitlines()
    return [" | ".join(re.split(r"\s{2,}", line.strip())[:3]) for line in lines[1:]]


LOCAL, CLOSED, OPEN = "local hosts | allowed | any", "everything else | blocked | 1.2", "any host | allowed | any"


@pytest.mark.parametrize(
    ("ats", "minimum", "sdk", "rows"),
    [
        (None, "17.0", "18.0", [LOCAL, CLOSED]),
        (None, "15.0", "18.0", [LOCAL, "IP addresses, on iOS 15 to 16 | allowed | any", CLOSED]),
        (None, "15.0", "16.0", [LOCAL, "IP addresses | allowed | any", CLOSED]),
        (None, "8.0", "16.0", [LOCAL, "IP addresses | allowed | any", "any host, on iOS 8 | allowed | any", CLOSED]),
        ({"NSAllowsLocalNetworking": False}, "17.0", "18.0", ["any host | blocked | 1.2"]),
        (OPT_OUT, "15.0", "18.0", [OPEN]),
        (OPT_OUT, "18.0", "26.0", [OPEN]),
        (OPT_OUT, "26.0", "26.0", ["any host | allowed | 1.2"]),
        (
            OPT_OUT | exceptions({"8.8.8.8": {}}),
            "16.0",
            "18.0",
            ["8.8.8.8 | blocked | 1.2", "IP addresses, on iOS 16 | allowed | any", "everything else | allowed | any"],
        ),
    ],
)
def test_the_table_shows_what_ats_leaves_open(tool, ats, minimum, sdk, rows):
    assert table(tool, ats, minimum, sdk) == rows


def test_explain_goes_from_ios_18_to_26(tool):
    tool.write("Info.plist", plist(OPT_OUT, DTSDKName="iphoneos26.0"))
    text = tool.run("explain", "Info.plist", "https://a.com/").stdout
    assert "iOS 17 to 18" in text and "iOS 26 and later" in text


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("NSAllowsArbitraryLoadsForLocalNetworking", "NSAllowsLocalNetworking"),
        ("NSAllowsArbitraryLoadsForWebViews", "NSAllowsArbitraryLoadsInWebContent"),
        ("NSAllowsLoadsForMedia", "NSAllowsArbitraryLoadsForMedia"),
        ("NSAllowArbitraryLoads", "NSAllowsArbitraryLoads"),
        ("Allow Arbitrary Loads", "NSAllowsArbitraryLoads"),
    ],
)
def test_a_hint_names_the_key_that_was_meant(tool, key, meant):
    (finding,) = tool.scan(app({key: True}))["findings"]
    assert finding["message"].endswith(f"It may be a misspelling of {meant}.")


def test_a_label_of_xcode_at_the_root(tool):
    content = plist(**{"App Transport Security Settings": {"Allow Arbitrary Loads": True}})
    assert labels(tool.scan(content)["findings"]) == ["unknown-key App Transport Security Settings"]


@pytest.mark.parametrize("key", ["$(API_HOST)", "API_HOST", "$HOST", "{{ host }}", "%HOST%", "@HOST@"])
def test_a_placeholder_is_some_public_host_until_it_is_built(tool, key):
    (source,) = tool.scan(info(exceptions({key: HTTP})))["findings"]
    assert (source["rule"], source["confidence"]) == ("cleartext-domain", "medium")
    assert [finding["rule"] for finding in tool.scan(app(exceptions({key: HTTP})))["findings"]] == [
        "invalid-domain-key"
    ]


def test_a_macro_as_a_value_may_weaken(tool):
    assert labels(tool.scan(info({"NSAllowsArbitraryLoads": "ALLOW_HTTP"}))["findings"])[0] == "ats-disabled"


def test_stray_keys_that_a_binary_plist_repeats_are_over_a_limit(tool):
    content = plist(fmt=plistlib.FMT_BINARY, Vendor=[[[OPT_OUT] * 100] * 100] * 10)
    report = tool.scan(app(files={"Info.plist": content}))
    assert (report["verdict"], report["bundles"]) == ("incomplete", [])
    assert "limit of 50,000 ATS keys" in report["errors"][0]["message"]


def test_the_limit_on_keys_spans_the_bundles(tool):
    content = plist(fmt=plistlib.FMT_BINARY, Vendor=[[OPT_OUT] * 100] * 300)
    report = tool.scan(app(files={"Info.plist": content, "PlugIns/A.appex/Info.plist": content}), "--config-only")
    assert [bundle["kind"] for bundle in report["bundles"]] == ["app"]
    assert report["errors"][0]["file"].endswith("A.appex/Info.plist")


def test_a_placeholder_with_credentials_is_masked(tool):
    tool.write("Info.plist", info(exceptions({"https://me:HUNTER2@$(HOST)/": HTTP})))
    for options in ([], ["--format", "html"], ["--format", "json"]):
        assert "hunter2" not in tool.run("Info.plist", *options).stdout.lower()
