"""The tester's record in the config: answers, manual findings and false positives, and what a retest makes of them."""

import json
import re

import jsonschema
import pytest
from apps import APP, OPT_OUT, ROOT, app, labels
from snapshot_inputs import bundle, executable, zipped

CONFIG_SCHEMA = json.loads((ROOT / "docs/config.schema.json").read_text())
OWN_TLS = "MASTG-TEST-0345"
ANSWER = {"test": OWN_TLS, "status": "pass", "note": "libcurl refused the <proxy>; ask pen@example.com"}
MANUAL = {
    "id": "M1",
    "title": "Tokens outlive a logout",
    "severity": "high",
    "description": "Replay https://api.example.com/me?token=old.\nIt still works.",
    "fix": "Revoke the token.",
}
CURL = app(None, {"Shop": executable(imports=["_curl_easy_setopt"])})
CURL_AND_OPENSSL = app(None, {"Shop": executable(imports=["_curl_easy_setopt", "_SSL_connect"])})


def configure(tool, **keys):
    config = {"version": 1, **keys}
    jsonschema.validate(config, CONFIG_SCHEMA)
    tool.write(".ipa-audit.json", json.dumps(config, indent=1))


def row(report, test=OWN_TLS):
    [found] = [each for each in report["checklist"] if each["test"] == test]
    return found


def save(tool, content, *options):
    tool.run(tool.write("old/Shop.ipa", content), "--format", "json", "-o", "new.json", *options)
    (tool.folder / "new.json").replace(tool.folder / "old.json")
    return "--baseline", "old.json"


def draft(tool, content):
    text = tool.run(tool.write("Shop.ipa", content), "--format", "answers").stdout
    config = json.loads(re.sub(r",\s*\]", "]", re.sub(r"(?m)^\s*//.*$", "", text)))
    return text, {answer["test"]: answer for answer in config["answers"]}


@pytest.mark.parametrize("status", ["pass", "fail", "not-applicable"])
def test_an_answer_settles_an_open_row(tool, status):
    assert row(tool.scan(CURL))["status"] == "review"
    configure(tool, answers=[ANSWER | {"status": status}])
    settled = row(tool.scan(CURL))
    assert (settled["status"], settled["answer"]) == (status, {"status": status, "note": ANSWER["note"]})


@pytest.mark.parametrize("report_format", ["html", "markdown", "json"])
def test_the_whole_record_reaches_the_report_unmasked(tool, report_format):
    about = {"client": "Acme & Sons", "tester": "Example Labs", "date": "2027-01-15"}
    configure(tool, report=about, answers=[ANSWER], findings=[MANUAL])
    text = tool.run(tool.write("Shop.ipa", CURL), "--format", report_format).stdout
    wanted = [
        "Sons",
        "Example Labs",
        "2027-01-15",
        "pen@example.com",
        "token=old",
        "It still works",
        "Revoke the token",
    ]
    assert [phrase for phrase in wanted if phrase not in text] == []
    assert "Decided by the tester" in text and ("<proxy>" in text) == (report_format == "json")


def test_an_answer_adds_a_row_for_a_test_that_no_scan_answers(tool):
    own = {"test": "ACME-7", "title": "Logout ends the session", "status": "fail"}
    configure(tool, answers=[{"test": "MASTG-TEST-0053", "status": "pass"}, own])
    report = tool.scan(app())
    assert row(report, "MASTG-TEST-0053")["category"] == "MASVS-STORAGE"
    assert (row(report, "ACME-7")["status"], report["verdict"]) == ("fail", "pass")


def test_an_answer_does_not_clear_a_finding_and_says_so(tool):
    configure(tool, answers=[{"test": "MASTG-TEST-0322", "status": "not-applicable"}])
    failed = row(tool.scan(app(OPT_OUT)), "MASTG-TEST-0322")
    assert failed["status"] == "fail" and "answer" not in failed
    assert "line 5: the answer to MASTG-TEST-0322 is not used" in tool.run("Shop.ipa").stderr


def test_an_answer_about_an_extension_does_not_settle_the_app(tool):
    def with_curl(*names):
        folders = {"Shop": APP, "Share": f"{APP}/PlugIns/Share.appex"}
        members = {}
        for name, folder in folders.items():
            members |= bundle(folder, name, None, imports=["_curl_easy_setopt"] if name in names else [])
        return zipped(members)

    configure(tool, answers=[ANSWER | {"bundle": "com.example.share"}])
    assert row(tool.scan(with_curl("Share")))["status"] == "pass"
    assert row(tool.scan(with_curl("Share", "Shop")))["status"] == "review"


def test_a_bundle_that_no_input_has_is_named(tool):
    configure(tool, findings=[MANUAL | {"bundle": "com.example.shpo"}])
    done = tool.run(tool.write("Shop.ipa", app()))
    assert done.returncode == 0 and "no input has the bundle com.example.shpo" in done.stderr


def test_new_leads_keep_a_row_open_until_it_is_answered_again(tool):
    configure(tool, answers=[ANSWER])
    baseline = save(tool, CURL)
    assert row(tool.scan(CURL, *baseline))["status"] == "pass"
    reopened = row(tool.scan(CURL_AND_OPENSSL, *baseline))
    assert (reopened["status"], reopened["reopened"]) == ("review", True)

    baseline = save(tool, CURL_AND_OPENSSL, *baseline)
    assert row(tool.scan(CURL_AND_OPENSSL, *baseline))["status"] == "review"
    configure(tool)
    configure(tool, answers=[draft(tool, CURL_AND_OPENSSL)[1][OWN_TLS] | {"status": "pass"}])
    assert row(tool.scan(CURL_AND_OPENSSL, *baseline))["status"] == "pass"


def test_fewer_leads_leave_an_answer_in_force(tool):
    configure(tool, answers=[draft(tool, CURL_AND_OPENSSL)[1][OWN_TLS] | {"status": "pass"}])
    assert row(tool.scan(CURL, *save(tool, CURL_AND_OPENSSL)))["status"] == "pass"


def test_a_drafted_answer_holds_only_for_its_leads(tool):
    configure(tool, answers=[draft(tool, CURL)[1][OWN_TLS] | {"status": "pass"}])
    assert [row(tool.scan(content))["status"] for content in (CURL, CURL_AND_OPENSSL)] == ["pass", "review"]


def test_the_draft_is_a_config_that_changes_nothing(tool):
    before = tool.scan(CURL)
    text, answers = draft(tool, CURL)
    assert set(answers) == {each["test"] for each in before["checklist"] if each["status"] == "review"}
    tool.write(".ipa-audit.json", text)
    assert tool.scan(CURL) == before


def test_the_draft_keeps_an_apps_text_in_its_comments(tool):
    name = 'Frameworks/a\n"status": "pass",\u2028.framework/a'
    text, answers = draft(tool, app(None, {name: executable(imports=["_curl_easy_setopt"])}))
    tool.write(".ipa-audit.json", text)
    assert {answer["status"] for answer in answers.values()} == {None} and tool.run("Shop.ipa").returncode == 0


@pytest.mark.parametrize(
    ("kind", "status", "heading"), [("accepted", "fail", "accepted"), ("false-positive", "pass", "False")]
)
def test_only_an_accepted_risk_fails_a_test(tool, kind, status, heading):
    configure(tool, waivers=[{"rule": "ats-disabled", "kind": kind, "reason": "Agreed"}])
    report = tool.scan(app(OPT_OUT))
    assert (row(report, "MASTG-TEST-0322")["status"], report["waived"][0]["waiver"]["kind"]) == (status, kind)
    text = tool.run("Shop.ipa").stdout
    assert heading in text and ("1 waived" in text) == (kind == "accepted")


def test_each_manual_finding_keeps_its_own_title_and_severity(tool):
    configure(tool, findings=[{"id": "M2", "title": "Verbose errors", "severity": "low"}, MANUAL])
    report = tool.scan(app())
    assert [(each["subject"], each["severity"], each["failsGate"]) for each in report["findings"]] == [
        ("M1", "high", True),
        ("M2", "low", False),
    ]
    page = tool.run("Shop.ipa", "--format", "html").stdout
    ids = re.findall(r' id="([^"]+)"', page)
    assert "Verbose errors" in page and len(ids) == len(set(ids))
    [run] = json.loads(tool.run("Shop.ipa", "--format", "sarif").stdout)["runs"]
    assert {run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] for result in run["results"]} == {"manual"}


def test_a_manual_finding_can_be_waived(tool):
    configure(tool, findings=[MANUAL], waivers=[{"rule": "manual", "subject": "M1", "reason": "Next quarter"}])
    assert labels(tool.scan(app())["waived"]) == ["manual M1"]


@pytest.mark.parametrize(
    ("findings", "key", "status"),
    [
        ([MANUAL], "findings", "unchanged"),
        ([], "notRetested", None),
        ([MANUAL | {"status": "fixed"}], "fixed", None),
    ],
)
def test_a_manual_finding_is_fixed_only_when_the_tester_says_so(tool, findings, key, status):
    configure(tool, findings=[MANUAL])
    baseline = save(tool, app())
    configure(tool, findings=findings)
    [finding] = tool.scan(app(), *baseline)[key]
    assert finding.get("status") == status
    assert MANUAL["title"] in tool.run("Shop.ipa", *baseline, "--format", "html").stdout


def test_a_manual_finding_of_higher_severity_is_wider(tool):
    configure(tool, findings=[MANUAL | {"severity": "low"}])
    baseline = save(tool, app())
    configure(tool, findings=[MANUAL])
    assert tool.scan(app(), *baseline)["verdict"] == "fail"


def test_a_manual_finding_is_fixed_against_an_earlier_build(tool):
    configure(tool, findings=[MANUAL | {"status": "fixed"}])
    assert labels(tool.scan(app(), "--baseline", tool.write("old/Shop.ipa", app()))["fixed"]) == ["manual M1"]


def test_a_retest_with_nothing_fixed_is_not_headed_pass(tool):
    arguments = tool.write("Shop.ipa", app(OPT_OUT)), *save(tool, app(OPT_OUT))
    page = tool.run(*arguments, "--format", "html").stdout
    assert '<p class="verdict high">Retest: 0 new, 1 still open, 0 fixed.</p>' in page
    for report_format in ("text", "markdown"):
        assert "0 new, 1 still open, 0 fixed" in " ".join(
            tool.run(*arguments, "--format", report_format).stdout.split()
        )


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"answers": [{"test": "MASTG-TEST-345", "status": "pass"}]}, "line 4: unknown test"),
        ({"answers": [{"test": OWN_TLS, "status": "passed"}]}, 'line 5: status cannot be "passed"'),
        ({"answers": [{"test": OWN_TLS, "status": None, "note": "Fine"}]}, "needs a status"),
        ({"answers": [{"test": OWN_TLS}]}, "needs a status"),
        ({"answers": [ANSWER, ANSWER]}, "answered twice"),
        ({"findings": [{"id": "M1", "title": "A"}]}, "has no severity"),
        ({"findings": [MANUAL | {"severity": "critical"}]}, 'line 6: severity cannot be "critical"'),
        ({"findings": [MANUAL, MANUAL]}, "two findings have the id"),
        ({"report": {"date": "15.1.2027"}}, "line 3: date is"),
        ({"waivers": [{"rule": "ats-disabled", "reason": "x", "kind": "false positive"}]}, "false-positive"),
    ],
)
def test_a_mistake_is_status_2_with_its_line(tool, keys, says):
    tool.write(".ipa-audit.json", json.dumps(keys, indent=1))
    done = tool.run(tool.write("Shop.ipa", app()))
    assert (done.returncode, done.stdout) == (2, "") and says in done.stderr and ": line " in done.stderr
