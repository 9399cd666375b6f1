"""Arguments, exit statuses, output files and what the executable does to the machine."""

import json
import os
import plistlib
import re

import pytest
from apps import HTTP, OPT_OUT, ROOT, app, exceptions, info, labels


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "usage"),
        ("Shop.ipa --fromat json", 'Did you mean "--format"'),
        ("Shop.ipa --jobs 0", "whole number"),
        ("Shop.ipa --config-only=yes", "takes no value"),
        ("Shop.ipa --baseline --verbose", "needs a value"),
        ("Shop.ipa --allow a.com", "is for probe"),
        ("Shop.ipa --config-only --require-code", "skips"),
        ("Shop.ipa --output sarf=x", 'Did you mean "sarif"'),
        ("Shop.ipa -o x --output json=./x", "both go to"),
        ("Shop.ipa --config absent.json", "absent.json"),
        ("Shop.ipa --baseline absent.json", "baseline absent.json"),
        ("explain Shop.ipa http://a.com --format sarif", "text or json"),
        ("explain Shop.ipa http://", "valid host"),
        ("suggest Shop.ipa --bundle x", "com.example.shop"),
        ("rules tls-lowerd", 'Did you mean "tls-lowered"'),
        ("probe Shop.ipa --allow *.a.com", "wildcard"),
    ],
)
def test_bad_usage_is_status_2_and_no_report(tool, arguments, message):
    tool.write("Shop.ipa", app())
    done = tool.run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert os.listdir(tool.folder) == ["Shop.ipa"]


@pytest.mark.parametrize(
    "command",
    [
        "ipa-audit Shop.ipa -o ./Shop.ipa",
        "ipa-audit . -o Shop.ipa",
        "ipa-audit - -o Shop.ipa < Shop.ipa",
        "ln -s Shop.ipa link && ipa-audit Shop.ipa --output html=link",
        "cp Shop.ipa New.ipa && ipa-audit New.ipa --baseline Shop.ipa -o Shop.ipa",
        "mkdir f && ln -s ../Shop.ipa f/l.ipa && ipa-audit f -o Shop.ipa",
        "ipa-audit suggest Shop.ipa -o Shop.ipa",
        "unzip -q Shop.ipa && ipa-audit Payload/Shop.app -o Payload/Shop.app/report.txt",
    ],
)
def test_no_report_is_written_over_an_input(tool, command):
    content = app()
    tool.write("Shop.ipa", content)
    assert tool.shell(command).returncode == 2
    assert (tool.folder / "Shop.ipa").read_bytes() == content


def test_a_report_is_written_whole_or_not_at_all(tool):
    tool.write("Shop.ipa", app(OPT_OUT))
    tool.write("out.sarif", "earlier")
    done = tool.shell("trap '' XFSZ; ulimit -f 4; ipa-audit Shop.ipa --format sarif -o out.sarif")
    assert done.returncode == 2
    assert (tool.folder / "out.sarif").read_text() == "earlier"
    assert sorted(os.listdir(tool.folder)) == ["Shop.ipa", "out.sarif"]


@pytest.mark.needs("/dev/full")
def test_a_full_disk_is_status_2(tool):
    tool.write("Shop.ipa", app(OPT_OUT))
    assert tool.shell("ipa-audit Shop.ipa > /dev/full").returncode == 2


@pytest.mark.parametrize(
    "raw_name",
    [
        "-my apps/café (1)'.ipa".encode(),
        # The file systems of macOS take only UTF-8.
        pytest.param(b"-my apps/caf\xe9 (1)'.ipa", marks=pytest.mark.needs("Linux")),
    ],
)
def test_odd_names_work(tool, raw_name):
    name = os.fsdecode(raw_name)
    tool.write(name, app(OPT_OUT))
    assert tool.run("--", name).returncode == tool.run("--", "-my apps").returncode == 1


def test_pipes_and_devices_work(tool):
    tool.write("Shop.ipa", app(OPT_OUT))
    assert tool.shell("cat Shop.ipa | ipa-audit - --baseline <(cat Shop.ipa)").returncode == 0
    assert tool.shell("set -o pipefail; ipa-audit Shop.ipa --format sarif | true").returncode == 1
    assert tool.run("/dev/zero").returncode == 3


def test_an_app_cannot_bring_its_own_config(tool):
    tool.write("Shop.app/Info.plist", info(OPT_OUT))
    tool.write("Shop.app/.ipa-audit.json", '{"failOn": "never"}')
    assert tool.run(".", cwd=tool.folder / "Shop.app").returncode == 1


def test_an_unreadable_capture_is_no_pass(tool):
    report = tool.scan(app(), "--traffic", tool.write("capture.har", "{"))
    assert report["verdict"] == "incomplete"
    assert report["errors"][0]["file"] == "capture.har"


@pytest.mark.needs("util-linux script")
def test_a_terminal_gets_colour_its_width_and_progress(tool):
    command = f"stty cols 60; ipa-audit {ROOT}/Samples/Clean.ipa {ROOT}/Samples/OptIn.ipa"
    coloured = tool.call(
        "script", "-qec", command, "/dev/null", env=tool.environment | {"TERM": "xterm", "NO_COLOR": ""}
    )
    plain = tool.call("script", "-qec", command, "/dev/null", env=tool.environment | {"NO_COLOR": "1"})
    assert "\x1b[1;31mHIGH" in coloured.stdout and "1 of 2 audited" in coloured.stdout
    assert not re.search(r"\x1b\[[\d;]+m", plain.stdout)
    assert "\n" + "-" * 60 + "\n" in plain.stdout


@pytest.mark.needs("strace")
def test_only_probe_opens_a_socket_and_nothing_is_written_or_run(tool):
    tool.write("Shop.ipa", app(exceptions({"api.shop.invalid": HTTP}), {"a.json": '"http://api.shop.invalid/"'}))
    for arguments in [
        "scan Shop.ipa --format html",
        "suggest Shop.ipa",
        "explain Shop.ipa a.invalid",
        "probe Shop.ipa",
    ]:
        trace = tool.shell(f"strace -f -qq -e trace=%network,execve,openat ipa-audit {arguments}").stderr
        assert "Shop.ipa" in trace and trace.count("execve(") == 1
        assert not re.search(r"socket\(|connect\(|O_WRONLY|O_RDWR", trace)


@pytest.mark.needs("GNU parallel")
def test_a_fleet_split_by_gnu_parallel_gives_the_same_lines(tool):
    for number in range(12):
        tool.write(f"apps/{number:02}.ipa", b"PK" if number == 5 else app(exceptions({f"h{number}.com": HTTP})))
    whole = tool.run("apps", "--format", "jsonl")
    split = tool.shell("find apps -name '*.ipa' | sort | parallel --will-cite -k -n 5 ipa-audit --format jsonl")

    def summary(lines):
        return [
            (each["path"], each["verdict"], labels(each["findings"])) for each in map(json.loads, lines.splitlines())
        ]

    assert summary(split.stdout) == summary(whole.stdout)
    assert "12 inputs: 0 passed, 11 failed, 1 incomplete." in whole.stderr


def test_a_suggestion_is_a_plist_that_fixes_the_sample(tool):
    suggestion = plistlib.loads(tool.run("suggest", ROOT / "Samples/OptIn.ipa").stdout.encode())
    assert suggestion == {"NSAppTransportSecurity": exceptions({"api.example.com": HTTP})}


def bash_completions(tool, *words):
    script = f'eval "$(ipa-audit completions bash)"; COMP_WORDS=(ipa-audit {" ".join(words)}); '
    return tool.shell(script + f'COMP_CWORD={len(words)}; _ipa_audit; echo "${{COMPREPLY[@]}}"').stdout.split()


def fish_completions(tool, *words):
    script = f"ipa-audit completions fish | source; complete -C 'ipa-audit {' '.join(words)}'"
    return [line.split("\t")[0] for line in tool.call("fish", "-c", script).stdout.splitlines()]


@pytest.mark.parametrize(
    "complete", [bash_completions, pytest.param(fish_completions, marks=pytest.mark.needs("fish"))]
)
def test_a_shell_completes_commands_options_and_values(tool, complete):
    assert complete(tool, "sugg") == ["suggest"]
    assert complete(tool, "--fail-on", "ne") == ["never"]
    assert complete(tool, "probe", "--all") == ["--allow"]
    assert complete(tool, "rules", "pin-by") == ["pin-bypassed"]


@pytest.mark.needs("fish")
def test_fish_describes_an_option(tool):
    described = tool.call("fish", "-c", "ipa-audit completions fish | source; complete -C 'ipa-audit --config'")
    assert "--config\tThe config file" in described.stdout.splitlines()


@pytest.mark.needs("zsh")
def test_zsh_can_parse_its_completions(tool):
    assert tool.shell("ipa-audit completions zsh | zsh -n").returncode == 0


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text))


def test_help_zsh_and_the_usage_page_name_the_same_options(tool):
    expected = options_in(tool.run("--help").stdout)
    assert options_in(tool.run("completions", "zsh").stdout) == expected
    assert options_in((ROOT / "docs/usage.md").read_text()) == expected


@pytest.mark.needs("man-db")
def test_the_man_page_names_every_option_and_draws_no_warning(tool):
    manual = tool.shell("ipa-audit manual | MANWIDTH=400 man --warnings -l -")
    assert options_in(manual.stdout) == options_in(tool.run("--help").stdout)
    assert manual.stderr == ""
