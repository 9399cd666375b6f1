"""Apple's keys for NIAP's Functional Package for TLS."""

import json
import plistlib

import pytest
from apps import HTTP, OPT_OUT, app, exceptions, labels
from servers import issue, serve, tls
from test_probe import HOST, probe

GLOBAL = {"NSRequiresNIAPTLSPackageVersion": "FCP_v2.1"}
EXEMPT, REQUIRED = ({"NSExceptionRequiresNIAPTLSPackageVersion": value} for value in ("none", "recommended"))


@pytest.mark.parametrize(
    ("ats", "os", "is_required"),
    [
        (GLOBAL, "26.4", True),
        (GLOBAL, "26.3", False),
        (GLOBAL | OPT_OUT, "26.4", False),
        (GLOBAL | exceptions({"a.com": EXEMPT}), "26.4", False),
        (GLOBAL | exceptions({"a.com": HTTP}), "26.4", True),
        (exceptions({"a.com": REQUIRED}), "26.4", True),
        (exceptions({"b.com": REQUIRED}), "26.4", False),
    ],
)
def test_explain_says_whether_a_host_must_meet_it(tool, ats, os, is_required):
    done = tool.run("explain", tool.write("Shop.ipa", app(ats)), "https://a.com", "--os", os, "--format", "json")
    assert json.loads(done.stdout)["niap"] is is_required


def test_the_table_shows_an_exempt_host(tool):
    lines = tool.run(tool.write("Shop.ipa", app(GLOBAL | exceptions({"a.com": EXEMPT})))).stdout.splitlines()
    assert any("a.com" in line and "exempt" in line for line in lines)


def test_a_baseline_shows_a_new_exemption(tool):
    old, new = tool.write("old.ipa", app(GLOBAL)), tool.write("new.ipa", app(GLOBAL | exceptions({"a.com": EXEMPT})))
    assert "exemption from NIAP" in tool.run(new, "--baseline", old).stdout
    assert "exemption from NIAP" not in tool.run(old, "--baseline", new).stdout


def test_suggest_keeps_both_keys(tool):
    ats = GLOBAL | exceptions({"a.com": EXEMPT})
    suggested = tool.run("suggest", tool.write("Shop.ipa", app(ats))).stdout
    assert plistlib.loads(suggested.encode())["NSAppTransportSecurity"] == ats


@pytest.mark.parametrize(
    ("ciphers", "entry", "fails"),
    [
        ("ECDHE-RSA-AES128-SHA", REQUIRED, True),
        ("ECDHE-RSA-AES128-SHA", EXEMPT, False),
        ("ECDHE-RSA-AES128-SHA:ECDHE-RSA-AES128-GCM-SHA256", REQUIRED, False),
    ],
)
def test_a_server_needs_gcm(tool, ciphers, entry, fails):
    issue(tool.folder)
    with serve(tls(tool.folder, highest="TLSv1_2", ciphers=ciphers)) as server:
        report = probe(tool, exceptions({HOST: entry}), {f"{HOST}:443": server.port})
    assert labels(report["findings"]) == [f"server-fails-ats {HOST}"] * fails
