"""`--rules`: a user's own rules, in the format of the built-in ones."""

import json
import re
import shutil

import pytest
from apps import ROOT, app, labels
from compiling import objective_c

pytestmark = pytest.mark.needs("lld")

SAMPLE = ROOT / "Samples/Bypass.ipa"
PAGE = """---
title: A finding
severity: high
family: team
{}
---

What it finds.

## Why it matters

A reason.

## Verify next

A step.

## Fix

A fix.
"""
SOURCE = """
@interface NSObject (Defaults) + (id)standardUserDefaults; + (id)cache; @end
int CCCrypt(int, int, int, const void *key, long size, const void *iv), choice(void), acme_track(const char *, int);
void weak(void *key) { CCCrypt(0, 1, 3, key, 8, 0); work(1); }
void strong(void *key) { CCCrypt(0, 0, 1, key, 16, 0); work(2); }
void open(void *key) { CCCrypt(0, choice(), 1, key, 16, 0); work(3); }
void fixed(void) { CCCrypt(0, 0, 1, "0123456789abcdef", 16, 0); acme_track("http://a.com", -7); }
void saved(id s) { [[NSObject standardUserDefaults] setObject:s forKey:@"password"]; }
void cached(id s) { [[NSObject cache] setObject:s forKey:@"password"]; [s ask:@{@"size": @"512"} answer:0]; }
"""
TRACK = "call: acme_track, arguments: {event: object, level: int32}"
SAVES = "call: 'setObject:forKey:', arguments: {value: object, key: object}"
MATCHES = {
    "{call: CCCrypt, where: {algorithm: [kCCAlgorithmDES, kCCAlgorithm3DES]}}": ["weak"],
    "{call: CCCrypt, where: {algorithm: {not: kCCAlgorithmAES}}}": ["weak"],
    "{call: CCCrypt, where: {options: {bits: kCCOptionECBMode}}}": ["weak"],
    "{call: CCCrypt, where: {keyLength: {below: 16}}}": ["weak"],
    "{call: CCCrypt, where: {keyLength: {above: 8}, iv: null}}": ["fixed", "open", "strong"],
    "{call: CCCrypt, where: {key: {literal: true}}}": ["fixed"],
    "{call: CCCrypt, unless: {algorithm: kCCAlgorithmAES, function: 'w*'}}": ["open"],
    "{call: CCCrypt, with: {call: acme_track, in: function}}": ["fixed"],
    "{call: CCCrypt, without: {import: acme_track}}": [],
    f"{{{TRACK}, where: {{event: {{like: 'http:*'}}, level: {{below: 0}}}}}}": ["fixed"],
    "{call: acme_track, arguments: {level: {type: int32, position: 1}}, where: {level: -7}}": ["fixed"],
    f"{{{SAVES}, where: {{self: {{from: -standardUserDefaults}}, key: password}}}}": ["saved"],
    "{call: 'ask:answer:', arguments: {query: object}, where: {query: {entry: {size: '512'}}}}": ["cached"],
    "{entry: password}": ["cached", "saved"],
    "{import: 'acme_*'}": [None],
    "{selector: cache}": [None],
}
# Front matter, the line of the mistake, and a part of the message.
MISTAKES = [
    ("match:\n  cal: CCCrypt", 6, 'unknown key "cal"'),
    ("match:\n  call: CCCrypt\n  where:\n    algoritm: 1", 8, 'no argument "algoritm"'),
    ("match:\n  call: CCCrypt\n  where:\n    algorithm: kCCAlgorithmDE", 8, "kCCAlgorithmDES"),
    ("match:\n  call: CCCript\n  where: {algorithm: 1}", 7, "CCCrypt"),
    ("match:\n  call: CCCrypt\nmessage: Uses {cipher}.", 7, 'no argument "cipher"'),
    ("match:\n  call: CCCrypt\nmessage: {function} is weak.", 7, "invalid YAML"),
    ("match:\n  call: CCCrypt\n  import: CCCrypt", 6, "exactly one of"),
    ("match:\n  import: CCCrypt\n  where: {algorithm: 1}", 7, "does not go with"),
    ("match:\n  call: []", 6, "the list is empty"),
    ("match:\n  undecided: own", 6, "is not one of"),
    ("match: {call: CCCrypt}\nanalysis: Calls", 6, "only a built-in rule"),
    ("match: {call: CCCrypt}\nneeds: traffic", 6, "is not one of"),
    ("match: {call: CCCrypt, function: '(a'}", 5, "regular expression"),
    ("match: {sdk: Alamofir}", 5, "Alamofire"),
    ("match: {file: .json, where: {value: 1}}", 5, 'needs a "key"'),
    ("match: {call: CCCrypt}\nlink: javascript:alert(1)", 6, "https://"),
    ("needs: calls", 2, '"match" is missing'),
]


@pytest.fixture(scope="module")
def content():
    return app(files={"Shop": objective_c(SOURCE)})


def own(report):
    return [each for each in report["findings"] if each["rule"] == "own"]


def test_a_copy_of_a_built_in_rule_works_under_another_name(tool):
    shutil.copytree(ROOT / "Rules/tls-lowered-in-code", tool.folder / "rules/own")
    found = tool.report(SAMPLE, "--rules", "rules")["findings"]
    copy, original = ([each for each in found if each["rule"] == rule] for rule in ("own", "tls-lowered-in-code"))
    assert [(each["subject"], each["message"], each["evidence"]) for each in copy] == [
        (each["subject"], each["message"], each["evidence"]) for each in original
    ]
    assert len(copy) == 1


@pytest.mark.parametrize("match", MATCHES)
def test_what_a_match_finds(tool, content, match):
    tool.write("rules/own/rule.md", PAGE.format(f"match: {match}"))
    assert sorted(each["subject"] for each in own(tool.scan(content, "--rules", "rules"))) == MATCHES[match]


def test_the_example_of_the_manual(tool, content):
    tool.write(
        "rules/own/rule.md", re.search(r"```markdown\n(.*?)```", (ROOT / "docs/writing-rules.md").read_text(), re.S)[1]
    )
    (finding,) = own(tool.scan(content, "--rules", "rules"))
    assert (finding["message"], finding["failsGate"]) == ("weak encrypts with DES.", True)


def test_one_rule_reports_what_another_could_not_decide(tool, content):
    tool.write("rules/weak/rule.md", PAGE.format("match: {call: CCCrypt, where: {algorithm: kCCAlgorithmDES}}"))
    tool.write("rules/own/rule.md", PAGE.format("match: {undecided: weak}"))
    (finding,) = own(tool.scan(content, "--rules", "rules"))
    assert (finding["message"], finding["confidence"]) == ("A finding. Read open.", "low")


def test_a_rule_runs_whatever_the_families_and_works_with_waivers_and_baselines(tool, content):
    tool.write("rules/own/rule.md", PAGE.format("match: {call: acme_track}"))
    options = ("--rules", "rules/own", "--checks", "secrets")
    assert labels(own(tool.scan(content, *options))) == ["own fixed"]
    tool.run("Shop.ipa", *options, "--format", "json", "-o", "old.json")
    assert [each["status"] for each in own(tool.report("Shop.ipa", *options, "--baseline", "old.json"))] == [
        "unchanged"
    ]
    assert tool.report("Shop.ipa", "--baseline", "old.json")["fixed"] == []

    tool.write(".ipa-audit.json", json.dumps({"waivers": [{"rule": "own", "subject": "fixed", "reason": "Known."}]}))
    assert tool.run("Shop.ipa", *options).returncode == 0


@pytest.mark.parametrize("form", ["text", "html", "markdown", "sarif", "github", "gitlab", "xcode"])
def test_each_format_and_the_reference_show_the_rule(tool, content, form):
    tool.write("rules/own/rule.md", PAGE.format("match: {call: acme_track}\nmessage: It tracks."))
    assert "It tracks" in tool.run(tool.write("Shop.ipa", content), "--rules", "rules", "--format", form).stdout
    assert "A reason." in tool.run("rules", "own", "--rules", "rules").stdout


@pytest.mark.parametrize(("front", "line", "words"), MISTAKES)
def test_a_mistake_is_a_usage_error_with_its_line(tool, front, line, words):
    tool.write("rules/own/rule.md", PAGE.format(front))
    done = tool.run(SAMPLE, "--rules", "rules")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"rules/own/rule.md: line {line}:" in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    ("name", "encoding", "words"),
    [
        ("rules/secret/rule.md", "utf-8", "there is already a rule"),
        ("rules/My Rule/rule.md", "utf-8", "lower-case words"),
        ("rules/own/rules.md", "utf-8", "rules/own/rule.md"),
        ("rules/own.md", "utf-8", "it holds no rule"),
        ("rules/own/rule.md", "utf-16", "not UTF-8"),
    ],
)
def test_a_rule_that_cannot_run_is_never_skipped(tool, name, encoding, words):
    tool.write(name, PAGE.format("match: {call: acme_track}").encode(encoding))
    done = tool.run(SAMPLE, "--rules", "rules")
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_page_saved_on_windows_reads_the_same(tool, content):
    page = PAGE.format("match:\n  call: acme_track").replace("\n", "\r\n")
    tool.write("rules/own/rule.md", page.encode("utf-8-sig"))
    assert labels(own(tool.scan(content, "--rules", "rules"))) == ["own fixed"]
