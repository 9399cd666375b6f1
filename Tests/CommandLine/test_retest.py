"""A finding is fixed only if its place was read again and is clean, and unchanged only if nothing got wider."""

import io
import plistlib
import zipfile

import pytest
from apps import HTTP, OPT_OUT, app, exceptions, info, labels
from compiling import client, objective_c
from test_secrets import stripe

BYPASS, OPTIONAL = "HANDLER { ACCEPT; }", "HANDLER { if (lax) ACCEPT; else DECLINE; }"
SETTING = "[manager setAllowInvalidCertificates:1];"


def retest(tool, old, new, *options):
    tool.write("old.json", tool.run(tool.write("old/Shop.ipa", old), "--format", "json", *options).stdout)
    return tool.scan(new, "--baseline", "old.json", *options)


def statuses(report, rule):
    return [finding["status"] for finding in report["findings"] if finding["rule"] == rule]


def outcome(report):
    return labels(report["fixed"]), labels(report.get("notRetested", []))


def with_code(code, ats=None):
    return app(ats, {"Shop": code})


def stripped(*bodies):
    functions = [
        f"__attribute__((used, noinline)) static void f{number}(id manager, int flag) {{ work({number}); {body} }}"
        for number, body in enumerate(bodies)
    ]
    return with_code(objective_c("\n".join(functions), linker_flags="-x"))


def cordova(*patterns):
    tags = "".join(f'<allow-navigation href="{pattern}"/>' for pattern in patterns)
    return app(files={"config.xml": f"<widget>{tags}</widget>"})


@pytest.mark.needs("lld")
@pytest.mark.parametrize(("later", "is_fixed"), [(OPTIONAL, False), ("HANDLER { DECLINE; }", True)])
def test_a_bypass_is_fixed_only_if_its_handler_is_now_safe(tool, later, is_fixed):
    fixed, open_ = outcome(retest(tool, with_code(client(BYPASS)), with_code(client(later))))
    assert (len(fixed), len(open_)) == ((1, 0) if is_fixed else (0, 1))


@pytest.mark.needs("lld")
def test_a_stripped_bypass_is_wider_once_it_loses_its_condition(tool):
    guarded, bare = stripped(SETTING, f"if (flag) {SETTING}"), stripped(SETTING, SETTING)
    assert statuses(retest(tool, guarded, bare), "trust-bypassed") == ["wider"]
    assert statuses(retest(tool, bare, guarded), "trust-bypassed") == ["unchanged"]


@pytest.mark.needs("lld")
def test_a_further_undecided_handler_is_wider(tool):
    one = f"@implementation Client {OPTIONAL} @end "
    two = one + f"@interface Other : NSObject {{ _Bool lax; }} @end @implementation Other {OPTIONAL} @end"
    old, new = (with_code(objective_c(source), OPT_OUT) for source in (one, two))
    assert statuses(retest(tool, old, new), "trust-override-possible") == ["wider"]
    assert statuses(retest(tool, new, new), "trust-override-possible") == ["unchanged"]


def test_a_secret_that_may_have_moved_into_an_archive_is_not_fixed(tool):
    def packed(content):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("keys.json", content)
        return {"data.zip": buffer.getvalue()}

    old = app(files={"keys.json": stripe()} | packed("{}"))
    for files, counts in [(packed(stripe()), [0, 1]), (packed("{}"), [1, 0])]:
        assert list(map(len, outcome(retest(tool, old, app(files=files), "--checks", "secrets")))) == counts


def test_a_new_bundle_id_fixes_nothing(tool):
    renamed = plistlib.dumps(plistlib.loads(info(OPT_OUT)) | {"CFBundleIdentifier": "com.example.store"})
    assert outcome(retest(tool, app(OPT_OUT), app(files={"Info.plist": renamed}))) == ([], ["ats-disabled"])


def test_an_exception_that_gave_way_to_an_opt_out_is_not_fixed(tool):
    old = app(exceptions({"api.acme.com": HTTP}))
    assert outcome(retest(tool, old, app(OPT_OUT), "--config-only")) == ([], ["cleartext-domain api.acme.com"])
    assert outcome(retest(tool, old, app(), "--config-only")) == (["cleartext-domain api.acme.com"], [])


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("*.com", "*", "wider"),
        ("*.com", "*.org", "wider"),
        ("*", "*.com", "unchanged"),
        ("*", "https://*/*", "unchanged"),
    ],
)
def test_navigation_is_compared_by_what_it_admits(tool, old, new, status):
    report = retest(tool, cordova(old), cordova(new), "--checks", "platform")
    assert statuses(report, "webview-any-origin") == [status]
