"""The gate as a team uses it, with its schemas and recipes."""

import json
import platform
import shutil
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from apps import HTTP, OPT_OUT, ROOT, app, exceptions, info, labels

CONFIG_SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/config.schema.json").read_text()))
WAIVER = {"rule": "cleartext-domain", "subject": "feed.vendor.com", "reason": "Vendor has no HTTPS"}


@pytest.mark.parametrize("baseline", ["old.ipa", "old.json"])
def test_adopt_fail_waive_and_expire(tool, baseline):
    old, new = exceptions({"old.com": HTTP}), exceptions({"old.com": HTTP, "feed.vendor.com": HTTP})
    source = info(new).replace(b"<dict>", b"<dict>\n<!-- ours -->\n", 1)
    tool.write("ios/Shop/Info.plist", source)

    def gate(ats, *arguments, **waiver):
        waivers = [WAIVER | waiver] if waiver else []
        tool.write(
            "ios/audit.json", json.dumps({"sources": {"com.example.shop": "Shop/Info.plist"}, "waivers": waivers})
        )
        return tool.run(
            tool.write("new.ipa", app(ats)), "--config", "ios/audit.json", "--baseline", baseline, *arguments
        )

    tool.run(tool.write("old.ipa", app(old)), "--format", "json", "-o", "old.json")
    assert gate(old).returncode == 0

    failed = gate(new, "--format", "github")
    line = source[: source.rindex(b"NSExceptionAllows")].count(b"\n") + 1
    assert failed.returncode == 1
    assert [text.split(",title")[0] for text in failed.stdout.splitlines() if text.startswith("::error")] == [
        f"::error file=ios/Shop/Info.plist,line={line}"
    ]

    waived = gate(new, expires="2999-01-01")
    assert waived.returncode == 0 and "Vendor has no HTTPS (until 2999-01-01)" in waived.stdout

    expired = gate(new, expires="2020-01-01")
    assert expired.returncode == 1 and "+ new           cleartext-domain feed.vendor.com" in expired.stdout
    assert "expired after 2020-01-01" in expired.stderr


def test_a_waiver_expires_even_if_the_last_release_had_the_exception(tool):
    tool.write(".ipa-audit.json", json.dumps({"waivers": [WAIVER | {"expires": "2020-01-01"}]}))
    content = app(exceptions({"feed.vendor.com": HTTP}))
    assert tool.scan(content, "--baseline", tool.write("old.ipa", content))["verdict"] == "fail"


def test_a_key_that_the_build_added_points_at_the_nearest_line(tool):
    source = info(exceptions({"a.com": {}}))
    tool.write(".ipa-audit.json", json.dumps({"sources": {"com.example.shop": tool.write("Info.plist", source)}}))
    (finding,) = tool.scan(app(exceptions({"b.org": HTTP})), "--config-only")["findings"]
    assert finding["source"]["line"] == source[: source.index(b"NSExceptionDomains")].count(b"\n") + 1


def test_builds_that_share_an_identifier_meet_their_own_baseline(tool):
    for name, ats in {"old/a": OPT_OUT, "old/b": None, "new/a": OPT_OUT, "new/b": OPT_OUT}.items():
        tool.write(f"{name}.ipa", app(ats))
    lines = tool.run("new", "--baseline", "old", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["pass", "fail"]


@pytest.mark.parametrize("baseline", ["releases", "releases.json"])
def test_builds_that_fit_equally_are_named_after_the_reports_are_written(tool, baseline):
    tool.write("releases/Shop-1.0.ipa", app(OPT_OUT))
    tool.write("releases/Shop-1.1.ipa", app())
    tool.run("releases", "--format", "json", "-o", "releases.json")
    done = tool.run(tool.write("Shop-2.0.ipa", app(OPT_OUT)), "--baseline", baseline, "--format", "json")
    assert done.returncode == 2 and "releases/Shop-1.0.ipa and releases/Shop-1.1.ipa" in done.stderr
    assert [finding["status"] for finding in json.loads(done.stdout)["inputs"][0]["findings"]] == ["new"]


def test_an_expired_waiver_leaves_nothing_of_an_earlier_build_to_narrow(tool):
    waiver = {"rule": "ats-disabled", "reason": "Until the move to HTTPS", "expires": "2020-01-01"}
    tool.write(".ipa-audit.json", json.dumps({"waivers": [waiver]}))
    report = tool.scan(app(exceptions({"a.com": HTTP})), "--baseline", tool.write("old.ipa", app(OPT_OUT)))
    assert report["verdict"] == "fail"


def test_fixed_and_waived_findings_fit_the_report_schema(tool):
    tool.write(".ipa-audit.json", json.dumps({"waivers": [WAIVER]}))
    report = tool.scan(app(exceptions({"feed.vendor.com": HTTP})), "--baseline", tool.write("old.ipa", app(OPT_OUT)))
    assert (labels(report["fixed"]), labels(report["waived"])) == (
        ["ats-disabled"],
        ["cleartext-domain feed.vendor.com"],
    )


@pytest.mark.parametrize(
    "config",
    [
        {"version": 1, "$schema": "x", "failOn": "never", "severity": {"tls-lowered": "low"}, "requirePins": ["a.com"]},
        {"waivers": [WAIVER | {"bundle": "b", "expires": "2027-06-30", "subdomains": True}], "firstPartyDomains": []},
        {"waivers": [WAIVER | {"subject": None}]},
        {"version": 2},
        {"failOn": "critical"},
        {"severity": {"tls-lowered": "never"}},
        {"waivers": [{"rule": "tls-lowered"}]},
        {"waivers": [WAIVER | {"expires": "soon"}]},
        {"waivers": [WAIVER | {"until": "2027-06-30"}]},
        {"requirePins": ["*.a.com"]},
    ],
)
def test_the_config_schema_agrees_with_the_tool(tool, config):
    done = tool.run(tool.write("Shop.ipa", app()), "--config", tool.write("c.json", json.dumps(config)))
    assert (done.returncode != 2) == CONFIG_SCHEMA.is_valid(config)


def test_the_config_schema_takes_every_rule_and_family(tool):
    rules = json.loads(tool.run("rules", "--format", "json").stdout)["rules"]
    CONFIG_SCHEMA.validate({"severity": {rule["id"]: "low" for rule in rules}})
    assert set(CONFIG_SCHEMA.schema["properties"]["checks"]["items"]["enum"]) == {
        "all",
        *(rule["family"] for rule in rules),
    }


@pytest.mark.parametrize(
    ("schema", "recipe"),
    [
        ("github-actions", "github/action.yml"),
        ("github-workflows", "github/workflow.yml"),
        ("gitlab-ci", "gitlab-ci.yml"),
    ],
)
def test_recipes_fit_their_services_schemas(tool, schema, recipe):
    done = tool.call(
        sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, ROOT / "docs/recipes" / recipe
    )
    assert done.returncode == 0, done.stdout


def action_step(name):
    steps = yaml.safe_load((ROOT / "docs/recipes/github/action.yml").read_text())["runs"]["steps"]
    return next(step for step in steps if step.get("id") == name)


@pytest.mark.parametrize("is_intact", [True, False])
def test_the_github_action_installs_a_release_only_if_its_checksum_is_right(tool, is_intact):
    name = f"ipa-audit-0.3.0-{platform.system().lower()}-{platform.machine()}"
    tool.write(f"{name}/bin/ipa-audit", "the executable")
    tool.shell(f"mkdir release && tar -czf release/{name}.tar.gz {name}")
    tool.shell(f"cd release && shasum -a 256 {name}.tar.gz > {name}.tar.gz.sha256")
    if not is_intact:
        tool.write(f"{name}/bin/ipa-audit", "another executable")
        tool.shell(f"tar -czf release/{name}.tar.gz {name}")
    tool.write("mocks/gh", '#!/bin/sh\n[ "$3" = v0.3.0 ] && cp "$RUNNER_TEMP"/release/$5 .\n')
    (tool.folder / "mocks/gh").chmod(0o755)

    paths = tool.folder / "paths"
    runner = {"RUNNER_OS": "Linux", "RUNNER_TEMP": str(tool.folder), "GITHUB_PATH": str(paths), "VERSION": "v0.3.0"}
    environment = tool.environment | runner | {"PATH": f"{tool.folder}/mocks:{tool.environment['PATH']}"}
    done = tool.call("bash", "-eo", "pipefail", "-c", action_step("install")["run"], env=environment)
    assert (done.returncode == 0, paths.exists()) == (is_intact, is_intact), done.stderr
    if is_intact:
        assert (Path(paths.read_text().strip()) / "ipa-audit").read_text() == "the executable"


def test_the_github_actions_step_runs(tool):
    step = action_step("audit")
    inputs = {"APP": tool.write("My Shop.ipa", app(OPT_OUT)), "BASELINE": "", "CATEGORY": "ios", "RUNNER_TEMP": "."}
    files = {"GITHUB_OUTPUT": "outputs", "GITHUB_STEP_SUMMARY": "summary.md"}
    done = tool.call("bash", "-eo", "pipefail", "-c", step["run"], env=tool.environment | inputs | files)
    assert done.returncode == 0 and done.stdout.startswith("::error ")
    assert (tool.folder / "outputs").read_text() == "status=1\n"
    assert "ats-disabled" in (tool.folder / "summary.md").read_text()
    assert json.loads((tool.folder / "ipa-audit.sarif").read_text())["runs"][0]["results"]


def test_the_gitlab_job_runs(tool):
    job = yaml.safe_load((ROOT / "docs/recipes/gitlab-ci.yml").read_text())["ats-audit"]
    tool.write("build/Shop.ipa", app(OPT_OUT))
    tool.write("build/Shop.app.dSYM.zip", app())
    assert tool.shell("\n".join(job["script"])).returncode == 1
    (issue,) = json.loads((tool.folder / job["artifacts"]["reports"]["codequality"]).read_text())
    assert (issue["check_name"], issue["severity"]) == ("ats-disabled", "critical")


def test_the_xcode_phase_runs(tool):
    tool.write("Debug/My Shop.app/Info.plist", info(OPT_OUT))
    settings = {"SRCROOT": str(tool.folder), "TARGET_BUILD_DIR": "Debug", "WRAPPER_NAME": "My Shop.app"}
    done = tool.call("sh", ROOT / "docs/recipes/xcode-phase.sh", env=tool.environment | settings)
    assert done.returncode == 1 and ": error: ATS is off" in done.stdout


def test_the_pre_commit_hook_stops_a_risky_plist(tool):
    shutil.copy(ROOT / "docs/recipes/pre-commit-config.yaml", tool.folder / ".pre-commit-config.yaml")
    tool.environment["PRE_COMMIT_HOME"] = str(tool.folder / ".git/pre-commit")
    tool.shell(f"git init -q . && {sys.executable} -m pre_commit install")
    commit = "git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm plist"
    tool.write("Shop/Shop-Info.plist", info())
    assert tool.shell(commit).returncode == 0
    tool.write("Shop/Shop-Info.plist", info(OPT_OUT))
    refused = tool.shell(commit)
    assert refused.returncode == 1 and "ats-disabled" in refused.stderr
