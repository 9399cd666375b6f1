"""SDKs inside an app: the inventory, the owners of findings, the SBOM and the changes between releases."""

import json
import plistlib

import pytest
import yaml
from apps import EXECUTABLE, OPT_OUT, ROOT, app
from compiling import full_swift, objective_c
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

pytestmark = pytest.mark.needs("lld")

RELAX = "- (void)relax:(id)policy { [policy setAllowInvalidCertificates:1]; }"


def named(name, methods="- (void)start { work(1); }"):
    return f"@interface {name} : NSObject @end @implementation {name} {methods} @end\n"


def built(*parts, files=None, ats=None):
    return app(ats, {"Shop": objective_c("".join(parts), linker_flags="-x")} | (files or {}))


def framework(name, version):
    plist = plistlib.dumps({"CFBundleExecutable": name, "CFBundleShortVersionString": version})
    return {f"Frameworks/{name}.framework/Info.plist": plist, f"Frameworks/{name}.framework/{name}": EXECUTABLE}


def inventory(tool, content):
    listed = tool.scan(content, "--checks", "platform")["bundles"][0]["inventory"]["frameworks"]
    return [(each["name"], each["linkage"], each["version"]) for each in listed]


def owners(tool, content):
    findings = tool.scan(content)["findings"]
    return {each["subject"]: each["component"] for each in findings if each["rule"] == "trust-bypassed"}


def test_each_kind_of_marker(tool):
    pod = plistlib.dumps({"CFBundleIdentifier": "org.cocoapods.FMDB-Privacy", "CFBundleShortVersionString": "2.7.9"})
    content = built(
        named("AFSecurityPolicy"),
        named("PodsDummy_Masonry", ""),
        named("PodsDummy_OurKit", ""),
        named("PodsDummy_Pods_Shop", ""),
        files=framework("Alamofire", "5.9.1") | {"FMDB_Privacy.bundle/Info.plist": pod},
    )
    assert inventory(tool, content) == [
        ("AFNetworking", "static", None),
        ("Alamofire", "dynamic", "5.9.1"),
        ("FMDB", "static", "2.7.9"),
        ("Masonry", "static", None),
        ("OurKit", "static", None),
    ]


def test_a_stripped_swift_module_is_known_by_its_type_descriptors(tool):
    code = full_swift("public struct Session { public var name = 1 }", module="Alamofire")
    assert inventory(tool, app(files={"Shop": code})) == [("Alamofire", "static", None)]


def test_a_prefix_counts_only_beside_a_marker_and_at_the_end_of_a_word(tool):
    classes = named("AFURLCache", RELAX) + named("AFURLoader", RELAX) + named("AFNetworkTool", RELAX)
    assert set(owners(tool, built(classes)).values()) == {None}
    assert owners(tool, built(named("AFSecurityPolicy"), classes)) == {
        "-[AFURLCache relax:]": "AFNetworking",
        "-[AFURLoader relax:]": None,
        "-[AFNetworkTool relax:]": None,
    }


@pytest.mark.parametrize(("after", "owner"), [("AFURLSessionManager", "AFNetworking"), ("Cart", None)])
def test_a_nameless_function_belongs_to_neighbours_that_agree(tool, after, owner):
    nameless = "__attribute__((used)) static void relax(id policy) { [policy setAllowInvalidCertificates:1]; }\n"
    assert owners(tool, built(named("AFSecurityPolicy"), nameless, named(after))) == {"Shop": owner}


def test_reports_show_an_sdk_apart_with_advice_that_fits(tool):
    shop = tool.write("Shop.ipa", built(named("MobClick"), named("UMANetWork", RELAX), named("Cart", RELAX)))
    for form in ("text", "html"):
        own, _, of_sdks = tool.run(shop, "--format", form).stdout.rpartition("Findings in third-party SDKs")
        assert "-[Cart relax:]" in own and "Update Umeng" in of_sdks and "-[Cart relax:]" not in of_sdks


def test_a_waiver_for_an_sdk_covers_only_that(tool):
    waiver = {"rule": "trust-bypassed", "component": "Umeng", "reason": "It goes in the next release"}
    tool.write(".ipa-audit.json", json.dumps({"version": 1, "waivers": [waiver]}))
    report = tool.scan(built(named("MobClick"), named("UMANetWork", RELAX), named("Cart", RELAX)))
    assert [[each["subject"] for each in report[key]] for key in ("findings", "waived")] == [
        ["-[Cart relax:]"],
        ["-[UMANetWork relax:]"],
    ]


def test_the_checklist_names_an_sdk_in_place_of_its_functions(tool):
    handler = "HANDLER { if (mode) ACCEPT; else DECLINE; }"
    rows = tool.scan(built("int mode;", named("AFURLSessionManager", handler)))["checklist"]
    assert "in the SDK AFNetworking" in next(row["note"] for row in rows if row["test"].endswith("0396"))


@pytest.mark.parametrize("count", [1, 2])
def test_the_sbom_is_valid(tool, count):
    content = built(named("AFSecurityPolicy"), files=framework("Alamofire", "5.9.1") | framework("Kit", "1.0"))
    text = tool.run(*[tool.write(f"{number}.ipa", content) for number in range(count)], "--format", "cyclonedx").stdout
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(text) is None
    assert [(each["name"], each.get("version"), each.get("purl")) for each in json.loads(text)["components"]] == [
        ("AFNetworking", None, "pkg:cocoapods/AFNetworking"),
        ("Alamofire", "5.9.1", "pkg:cocoapods/Alamofire@5.9.1"),
        ("Kit", None, None),
    ] * count


def test_an_sbom_needs_the_code(tool):
    assert tool.run(tool.write("Shop.ipa", app()), "--format", "cyclonedx", "--config-only").returncode == 2


def test_a_baseline_shows_what_changed(tool):
    old = app(OPT_OUT, framework("AFNetworking", "3.2.0") | framework("FMDB", "2.7.5"))
    new = app(OPT_OUT, framework("AFNetworking", "2.5.1") | {"a.json": '["https://track.acme.com/v1"]'})
    options = ["--checks", "platform", "--baseline", tool.write("old.ipa", old)]
    assert [list(change.values()) for change in tool.scan(new, *options)["changes"]] == [
        ["component", "AFNetworking", "changed", "3.2.0", "2.5.1"],
        ["component", "FMDB", "removed", "2.7.5", None],
        ["host", "track.acme.com", "added", None, None],
    ]
    for form in ("text", "html", "markdown"):
        assert "3.2.0" in tool.run("Shop.ipa", *options, "--format", form).stdout


def test_no_marker_belongs_to_two_sdks():
    sdks = yaml.safe_load((ROOT / "Sources/Features/Components/sdks.yaml").read_text())
    for kind in ("pods", "classes", "modules", "types", "frameworks", "bundles", "symbols", "class-prefixes"):
        markers = [marker for fields in sdks.values() for marker in fields.get(kind, [])]
        assert len(markers) == len(set(markers)), kind
