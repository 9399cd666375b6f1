"""A report for people says each thing once, and the HTML page leads a client to each of them."""

import json
import re
from html.parser import HTMLParser

import pytest
from apps import APP, OPT_OUT
from snapshot_inputs import bundle, executable, rich_app, small_app, zipped

EXTENSIONS = [f"Part{number}" for number in range(5)]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.ids, self.links, self.classes = [], [], set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes["href"]] if "href" in attributes else []
        self.classes |= set(attributes.get("class", "").split())


def report(tool, content, *options):
    return tool.run(tool.write("Shop.ipa", content), *options).stdout


def download():
    code = {"strings": ["hidden"], "encrypted": True}
    members = bundle(APP, "Shop", OPT_OUT, **code)
    for name in EXTENSIONS:
        members |= bundle(f"{APP}/PlugIns/{name}.appex", name, OPT_OUT, **code)
    return zipped(members)


@pytest.mark.parametrize("options", ["--format text", "--verbose", "--format html"])
def test_alike_bundles_are_described_once(tool, options):
    text = " ".join(report(tool, download(), *options.split()).split())
    once = ["Forward secrecy", "ATS is off on", "Ask the team why", "its URLs and calls were not checked"]
    assert [text.count(phrase) for phrase in once] == [1] * len(once)
    assert all(f"com.example.{name.lower()}" in text and name in text for name in EXTENSIONS)


@pytest.mark.parametrize("options", [[], ["--min-confidence", "high"], ["--fail-on", "low"]])
def test_the_verdict_adds_up(tool, options):
    verdict = " ".join(report(tool, rich_app(), *options).split()).rpartition("FAIL: ")[2]
    severities = "high|medium|low" if "low" in options else "high|medium"
    totals = re.findall(rf"(\d+) (?:{severities})\b", verdict.partition("In all")[2])
    excused = re.findall(r"(\d+) of \w+ confidence", verdict)
    assert excused and int(verdict.split()[0]) == sum(map(int, totals)) - sum(map(int, excused))


def test_a_lead_does_not_look_like_a_fact(tool):
    content = small_app("Shop", OPT_OUT, strings=["Read more at http://acme.com/ today, or write to us."])
    assert "\nmedium?  cleartext-endpoint" in report(tool, content)
    page = report(tool, content, "--format", "html")
    assert "medium" not in Page(page).classes
    assert "unencrypted URL" not in page.partition("Fix first")[2].partition("</ol>")[0]


def test_no_path_is_broken(tool):
    path = "Resources Of The Shop.bundle/" + "A folder with a long name/" * 4 + "settings of the app.json"
    members = bundle(APP, "Shop", OPT_OUT) | {f"{APP}/{path}": b'{"api": "http://api.acme.com/"}'}
    assert report(tool, zipped(members)).count(path) == 2


def test_every_link_leads_to_one_place(tool):
    tool.write("Other.ipa", download())
    page = Page(report(tool, rich_app(), "Other.ipa", "--format", "html", "--checks", "all"))
    assert len(page.ids) == len(set(page.ids))
    assert len(page.links) > 50 and set(page.links) <= {f"#{name}" for name in page.ids}


def test_a_clean_page_has_no_colour(tool):
    content = small_app("Shop", strings=["https://api.acme.com/", "http://blocked.acme.com/"])
    classes = Page(report(tool, content, "--format", "html")).classes
    assert classes.isdisjoint({"high", "medium", "low", "weak", "fail", "status-fail"})


def test_the_scope_gives_the_options_and_what_was_hidden(tool):
    config = tool.write("private/folder/team.json", '{"version": 1, "failOn": "high"}')
    page = report(tool, download(), "--format", "html", "--config", config, "--jobs", "1")
    assert "<dd>--checks network --fail-on high --min-confidence medium --config team.json</dd>" in re.sub(
        "</?span[^>]*>", "", page
    )
    assert "only symbols and signatures were read: Shop, Part0" in page


def test_the_own_executable_leads_the_hidden_code(tool):
    members = bundle(APP, "Shop", strings=["hidden"], encrypted=True)
    members[f"{APP}/Frameworks/Kit.framework/Kit"] = executable(["hidden"], encrypted=True)
    assert "were read: Shop and Kit." in report(tool, zipped(members), "--format", "html")


def test_a_script_stands_for_its_endpoint_on_the_page(tool):
    members = bundle(APP, "Shop", OPT_OUT) | {f"{APP}/a.html": b'<script src="http://cdn.acme.com/a.js"></script>'}
    page = report(tool, zipped(members), "--format", "html")
    cards = [name.partition("-")[2] for name in Page(page).ids]
    assert "cleartext-script" in cards and "cleartext-endpoint" not in cards
    assert "This finding includes cleartext-endpoint." in page
    assert "also counts 1 finding that a more severe one here includes" in page


def test_a_host_in_several_files_says_so(tool):
    files = {f"{APP}/{name}.json": json.dumps([f"https://api.acme.com/{name}"]).encode() for name in "abc"}
    assert "a.json and 2 more" in report(tool, zipped(bundle(APP, "Shop") | files))
