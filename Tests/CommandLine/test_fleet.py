"""A run with many apps says which are worst and what they share, and can be read in a spreadsheet."""

import csv
import io
import re

import pytest
from apps import EXECUTABLE, HTTP, OPT_OUT, app, exceptions
from snapshot_inputs import bundle, zipped

MEDIA = {"NSAllowsArbitraryLoadsForMedia": True}


def fleet(tool, policies):
    for name, ats in policies.items():
        members = bundle(
            f"Payload/{name}.app", name, ats, strings=["https://metrics.acme.com/v1", f"https://{name}.org/"]
        )
        members[f"Payload/{name}.app/Frameworks/Tracker.framework/notes.txt"] = b"text"
        tool.write(f"apps/{name}.ipa", zipped(members))
    return "apps"


def rows(text, **dialect):
    return list(csv.reader(io.StringIO(text), **dialect))


@pytest.mark.parametrize(("report_format", "start"), [("text", "worst first"), ("markdown", ""), ("html", "<body")])
def test_the_table_has_the_worst_app_first(tool, report_format, start):
    apps = fleet(tool, {"Alpha": None, "Beta": MEDIA, "Delta": OPT_OUT, "Gamma": MEDIA})
    text = tool.run(apps, "--format", report_format).stdout
    text = text[text.index(start) :]
    assert sorted(["Alpha", "Beta", "Delta", "Gamma"], key=text.index) == ["Delta", "Beta", "Gamma", "Alpha"]


def test_a_pass_is_marked_if_calls_were_not_followed(tool):
    x86_64 = EXECUTABLE[:4] + b"\x07\0\0\x01\x03\0\0\0" + EXECUTABLE[12:]
    text = tool.run(tool.write("arm.ipa", app()), tool.write("intel.ipa", app(files={"Shop": x86_64}))).stdout
    verdicts = re.findall(r"(\w+)\.ipa +(PASS\*?)", text.partition("worst first")[2])
    assert verdicts == [("arm", "PASS"), ("intel", "PASS*")]


def test_only_what_several_apps_have_is_shared(tool):
    text = tool.run(fleet(tool, {"Alpha": OPT_OUT, "Beta": MEDIA, "Gamma": MEDIA})).stdout
    shared = " ".join(text.partition("Findings that the apps share")[2].split())
    assert "Media is exempt from ATS 2 Beta and Gamma" in shared and "ats-disabled" not in shared
    assert "metrics.acme.com 3" in shared and "alpha.org" not in shared and "Tracker 3" in shared


def test_an_app_that_was_not_read_has_no_zeros(tool):
    apps = fleet(tool, {"Alpha": None})
    tool.write("apps/Broken.ipa", b"PK\3\4")
    assert re.search(r"apps/Broken.ipa +INCOMPLETE +- +- +- +- +-\n +Alpha", tool.run(apps).stdout)


def test_many_apps_get_a_few_lines_each(tool):
    apps = fleet(tool, {f"App{number}": OPT_OUT for number in range(8)})
    brief, whole = tool.run(apps).stdout, tool.run(apps, "--verbose").stdout
    assert brief.count("HIGH") == 8 and "Why" not in brief and whole.count("Why") >= 8
    assert brief.count("App Transport Security (ATS)") == whole.count("App Transport Security (ATS)") == 1


def test_csv_has_the_findings_and_the_errors_in_input_order(tool):
    apps = fleet(tool, {"Alpha": None, "Gamma": OPT_OUT})
    tool.write("apps/Broken.ipa", b"PK\3\4")
    done = tool.run(apps, "--format", "csv")
    found = [(row["input"], row["rule"], row["failsGate"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    assert found == [("apps/Broken.ipa", "not-audited", "true"), ("apps/Gamma.ipa", "ats-disabled", "true")]


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("key", ["=1+1", " =1", "\t=1", "@a", "-1", "a;=1", 'a;"+1', 'a",=1\r\n=2', "\uff1d1"])
def test_no_csv_cell_starts_a_formula(tool, key, delimiter):
    text = tool.run(tool.write("=Shop.ipa", app(exceptions({key: HTTP}))), "--format", "csv").stdout
    header, *findings = rows(text)
    assert findings and all(len(finding) == len(header) for finding in findings)
    cells = [cell.lstrip(' "') for line in rows(text, delimiter=delimiter) for cell in line]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r", "\uff1d"))] == []
