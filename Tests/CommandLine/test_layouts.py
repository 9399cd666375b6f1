"""Whatever is given is audited or named: archives in archives, bare contents, links and things that are no app."""

import gzip
import io
import json
import plistlib
import random
import struct
import tarfile
import zipfile

import pytest
from apps import APP, EXECUTABLE, HTTP, OPT_OUT, app, exceptions, info, labels

URL = "http://api.acme.com/v1/login"
NEEDED = exceptions({"api.acme.com": HTTP})
SYMBOLS = {"Shop.app.dSYM/Contents/Info.plist": plistlib.dumps({"CFBundlePackageType": "dSYM"})}


class Link(str):
    """The content of a member that is a symbolic link."""


def zipped(members, stored=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o120755 if isinstance(content, Link) else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def under(folder, members):
    return {f"{folder}/{name}": content for name, content in members.items()}


def contents(ats=None):
    return {"Info.plist": info(ats), "Shop": EXECUTABLE}


def mac_contents(ats=None):
    return {"Contents/Info.plist": info(ats), "Contents/MacOS/Shop": EXECUTABLE}


def unpacked(tool, folder, members):
    for name, content in under(folder, members).items():
        if isinstance(content, Link):
            (tool.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tool.folder / name).symlink_to(content)
        else:
            tool.write(name, content)
    return folder


@pytest.fixture(params=["zip", "folder"])
def pack(request, tool):
    """Makes an input of some members, either way."""
    if request.param == "zip":
        return lambda members: tool.write("input.zip", zipped(members))
    return lambda members: unpacked(tool, "input", members)


def outcomes(tool, *arguments):
    inputs = json.loads(tool.run(*arguments, "--format", "json").stdout)["inputs"]
    return {each["path"]: each["verdict"] for each in inputs}


def complaint(tool, *arguments):
    report = tool.report(*arguments)
    assert report["verdict"] == "incomplete"
    return " ".join(f"{error['file']}: {error['message']}" for error in report["errors"])


def coverage(report):
    return [bundle["code"]["coverage"] for bundle in report["bundles"]]


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize("name", ["Shop.ipa", "out/Shop.TIPA", "Shop.app.zip", "Shop.xcarchive/Shop.ipa"])
def test_an_inner_archive_is_reported_as_it_would_be_alone(tool, name, stored):
    alone = tool.scan(app(OPT_OUT))
    inner = tool.report(tool.write("artifact.zip", zipped({"log.txt": "done", name: app(OPT_OUT)}, stored)))
    assert inner == alone | {"path": f"artifact.zip/{name}"}


def test_inner_archives_are_audited_beside_other_apps(tool):
    members = under("Products/Applications/Shop.app", contents()) | {
        "Info.plist": plistlib.dumps({"ApplicationProperties": {}}),
        "Shop.ipa": app(OPT_OUT),
        "symbols.zip": zipped(SYMBOLS),
        "__MACOSX/._Shop.ipa": "litter",
    }
    for name in (tool.write("builds.zip", zipped(members)), unpacked(tool, "Shop.xcarchive", members)):
        assert outcomes(tool, name) == {name: "pass", f"{name}/Shop.ipa": "fail"}


@pytest.mark.parametrize("inner", [b"", b"Forbidden", app()[:-40], zipped({"a": "b"}), zipped({"Shop.ipa": app()})])
def test_an_inner_ipa_that_is_broken_or_too_deep_is_incomplete(tool, inner):
    tool.write("builds.zip", zipped(under("Shop.app", contents()) | {"Other.ipa": inner}))
    assert outcomes(tool, "builds.zip") == {"builds.zip": "pass", "builds.zip/Other.ipa": "incomplete"}


def test_commands_about_one_app_look_into_an_artifact(tool):
    tool.write("one.zip", zipped({"Shop.ipa": app(OPT_OUT)}))
    tool.write("two.zip", zipped({"A.ipa": app(), "B.ipa": app()}))
    assert "ALLOWED" in tool.run("explain", "one.zip", URL).stdout
    assert tool.run("suggest", "one.zip").returncode == 0
    assert tool.run("one.zip", "--baseline", "one.zip").returncode == 0
    assert tool.run("suggest", "two.zip").returncode == 2


@pytest.mark.parametrize("members", [contents(OPT_OUT), mac_contents(OPT_OUT), {"Info.plist": info(OPT_OUT)}])
def test_bare_contents_are_an_app_with_its_extensions(tool, pack, members):
    report = tool.report(pack(members | under("PlugIns/Share.appex", contents())))
    assert [bundle["kind"] for bundle in report["bundles"]] == ["app", "extension"]
    assert (report["verdict"], report["errors"]) == ("fail", [])


def test_bare_contents_beside_a_clean_app_fail(tool, pack):
    assert tool.run(pack(under("Debug/Shop.app", contents()) | under("Release", contents(OPT_OUT)))).returncode == 1


def test_bare_contents_with_a_broken_plist_do_not_pass_on_an_extension(tool, pack):
    members = {"Info.plist": "<plist>"} | under("PlugIns/Share.appex", contents())
    assert "cut short" in complaint(tool, pack(members))


def test_the_wrapper_of_an_iphone_app_is_no_bundle(tool, pack):
    members = under("Wrapper/Shop.app", contents()) | {"WrappedBundle": Link("Wrapper/Shop.app")}
    report = tool.report(pack(under("Shop.app", members)))
    assert ([bundle["kind"] for bundle in report["bundles"]], report["errors"]) == (["app"], [])


@pytest.mark.parametrize("place", ["Payload/OnDemandResources/com.example.shop.a.assetpack", f"{APP}/Data"])
def test_on_demand_resources_are_the_apps_own(tool, pack, place):
    report = tool.report(pack(under(APP, contents(NEEDED)) | {f"{place}/index.json": json.dumps([URL])}))
    assert "cleartext-endpoint api.acme.com" in labels(report["findings"])


def test_a_reexported_binary_must_be_code(tool):
    tool.write("Shop.ipa", app(files={"ReexportedBinaries/Kit.framework/Kit": "damaged"}))
    assert "not a Mach-O" in complaint(tool, "Shop.ipa")


def test_the_links_of_a_mac_framework_hide_nothing(tool, pack):
    framework = under("Versions/B/Updater.app", mac_contents()) | {
        "Versions/B/Kit": EXECUTABLE,
        "Versions/Current": Link("B"),
        "Kit": Link("Versions/Current/Kit"),
        "Headers": Link("Versions/Current/Headers"),
        "Updater.app": Link("./Versions/../Versions/Current/Updater.app/"),
    }
    report = tool.report(
        pack(under("Shop.app", mac_contents() | under("Contents/Frameworks/Kit.framework", framework)))
    )
    assert (report["errors"], coverage(report)) == ([], ["complete", "complete"])


def test_a_linked_executable_is_found_in_its_bundle(tool, pack):
    report = tool.report(pack(under("Shop.app", contents() | {"Shop": Link("bin/real"), "bin/real": EXECUTABLE})))
    assert (report["errors"], coverage(report)) == ([], ["complete"])


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("config.json", "../outside.json"),
        ("config.json", "../../../outside.json"),
        ("config.json", "/outside.json"),
        ("config.json", "missing.json"),
        ("config.json", "config.json"),
        ("www", ".."),
        ("PlugIns/Share.appex", "../hidden"),
    ],
)
def test_any_other_link_is_named(tool, pack, name, target):
    members = contents(NEEDED) | under("hidden", contents(OPT_OUT)) | {name: Link(target)}
    packed = pack(under("Shop.app", members) | {"outside.json": URL})
    assert f"Shop.app/{name}: it is a symbolic link" in complaint(tool, packed)
    assert coverage(tool.report(packed)) == ["partial"]


def test_a_link_in_a_searched_folder_counts_unless_its_target_is_audited(tool):
    unpacked(tool, "store", {"Shop.tipa": app(OPT_OUT)})
    links = {"latest": Link("1.0"), "Latest.ipa": Link("1.0/Shop.ipa"), "gone": Link("0.9"), "more": Link("../store")}
    unpacked(tool, "apps", {"1.0/Shop.ipa": app()} | links)
    assert outcomes(tool, "apps") == {"apps/1.0/Shop.ipa": "pass", "apps/more": "incomplete"}
    assert outcomes(tool, "apps", "store") == {"apps/1.0/Shop.ipa": "pass", "store/Shop.tipa": "fail"}


def test_a_zip_of_symbols_is_known_by_its_content(tool):
    assert "dSYM" in complaint(tool, unpacked(tool, "out", {"symbols.zip": zipped(SYMBOLS)}))
    tool.write("out/Shop.app.dSYM.zip", app(OPT_OUT))
    assert outcomes(tool, "out") == {"out/Shop.app.dSYM.zip": "fail"}


@pytest.mark.parametrize("report_format", ["text", "markdown", "html", "xcode", "github"])
def test_a_bare_executable_says_that_its_policy_is_unknown(tool, report_format):
    done = tool.run(tool.write("Shop", EXECUTABLE), "--format", report_format)
    assert done.returncode == 0
    assert "ATS policy is unknown" in " ".join(done.stdout.split())


def test_a_bare_executable_is_searched_and_answers_for_no_policy(tool):
    tool.write("Shop", EXECUTABLE.replace(b"notes:", b"https:"))
    report = tool.report("Shop", "--baseline", tool.write("Old.ipa", app(OPT_OUT)))
    assert report["bundles"][0]["policyUnknown"]
    assert report["bundles"][0]["endpoints"]
    assert report["fixed"] == []
    assert tool.run("suggest", "Shop").returncode == 3


@pytest.mark.parametrize("section", [b"__cstring", b"__objc_methname"])
def test_a_dump_that_is_still_ciphertext_is_no_full_coverage(tool, section):
    size, offset = struct.unpack_from("<QI", EXECUTABLE, EXECUTABLE.index(section + b"\0") + 40)
    dump = EXECUTABLE[:offset] + random.Random(1).randbytes(size) + EXECUTABLE[offset + size :]
    report = tool.scan(app(NEEDED, {"Shop": dump}))
    assert report["bundles"][0]["code"]["notInspected"] == [{"file": f"{APP}/Shop", "reason": "encrypted"}]
    assert "unused-exception api.acme.com" not in labels(report["findings"])


def tarball():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo("Shop.ipa")
        member.size = len(app())
        archive.addfile(member, io.BytesIO(app()))
    return buffer.getvalue()


NO_APPS = {
    "build.tar": (tarball(), "tar -xf"),
    "build.tgz": (gzip.compress(tarball()), "tar -xf"),
    "Shop.dmg": (bytes(999) + b"koly".ljust(512, b"\0"), "hdiutil"),
    "Shop.pkg": (b"xar!\0\x1c", "pkgutil"),
    "project.pbxproj": ("{ objects = {}; rootObject = A; }", "Xcode project"),
    "contents.xcworkspacedata": ('<?xml version="1.0"?><Workspace/>', "workspace"),
    "app.json": ('{"expo": {}}', "expo prebuild"),
    "app.config.ts": ("export default {};", "expo prebuild"),
    "json.ipa": ('{"message": "Not Found"}', "JSON"),
    "page.ipa": ("\n<HTML>Sign in</HTML>", "HTML page"),
    "text.ipa": ("error = timeout;", "error message"),
    "Info.plist": (b"#include <a.h>\n" + info(), "preprocessor"),
    "ExportOptions.plist": (plistlib.dumps({"method": "app-store"}), "no Info.plist"),
    "Shop.entitlements": (plistlib.dumps({"aps-environment": "production"}), "entitlements"),
    "PrivacyInfo.xcprivacy": (plistlib.dumps({"NSPrivacyTracking": False}), "no Info.plist"),
    "Shop.xcarchive/Info.plist": (plistlib.dumps({"ApplicationProperties": {}}), "audit the .xcarchive"),
    "Shop.aab": (zipped({"base/manifest/AndroidManifest.xml": "x"}), "Android"),
}


@pytest.mark.parametrize("name", NO_APPS)
def test_a_file_that_is_no_app_is_named(tool, name):
    content, words = NO_APPS[name]
    assert words in complaint(tool, tool.write(name, content))


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"Shop.xcodeproj/project.pbxproj": "{}", "Shop/Info.plist": info()}, "Xcode project"),
        ({"Kit.xcframework/ios/Kit.framework/Kit": EXECUTABLE}, "app that embeds it"),
        ({"Info.plist": plistlib.dumps({"CFBundleExecutable": "$(EXECUTABLE_NAME)"})}, "name that file"),
        ({".git/HEAD": "main"}, "repository"),
    ],
)
def test_a_tree_that_is_no_app_is_named(tool, pack, members, words):
    assert words in complaint(tool, pack(members))


def test_only_a_bare_xml_plist_may_be_empty(tool):
    assert tool.run(tool.write("Info.plist", plistlib.dumps({}))).returncode == 0
    assert "no keys" in complaint(tool, tool.write("Info.plist", "\n"))
    assert "no keys" in complaint(tool, tool.write("Shop.ipa", app(files={"Info.plist": plistlib.dumps({})})))


def extensions(count, plist):
    return {f"PlugIns/E{number}.appex/Info.plist": plist for number in range(count)}


def test_the_plists_of_all_inner_archives_share_one_budget(tool):
    heavy = plistlib.dumps({"Values": [[[True] * 90] * 90] * 90}, fmt=plistlib.FMT_BINARY)
    tool.write("artifact.zip", zipped({f"{number}.ipa": app(files=extensions(1, heavy)) for number in range(3)}))
    assert list(outcomes(tool, "artifact.zip").values()) == ["pass", "pass", "incomplete"]


@pytest.mark.parametrize(
    ("plist", "count", "limit"),
    [(info(), 5000, "5,000 bundles"), (b"bplist00", 17, "16 broken")],
    ids=["all", "broken"],
)
def test_bundles_are_limited(tool, plist, count, limit):
    done = tool.run(tool.write("Shop.ipa", app(files=extensions(count, plist))), "--config-only", "--verbose")
    assert done.returncode == 3
    assert f"limit of {limit}" in " ".join(done.stdout.split())
