"""The modules depend on each other as docs/architecture.md says."""

import json
import re
import subprocess

import pytest
from apps import ROOT

LAYERS = ["Base", "Formats", "Model", "Features", "Analyses", "Audit", "Output", "ipa-audit"]


@pytest.fixture(scope="module")
def modules():
    command = ["swift", "package", "describe", "--type", "json"]
    package = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)
    return {target["name"]: target for target in package["targets"]}


def layer(module):
    return module["path"].split("/")[1]


def dependencies(module):
    return set(module.get("target_dependencies", [])) - {"EmbedRules", "EmbedData"}


def product(modules):
    return [module for module in modules.values() if module["path"].startswith("Sources/")]


def test_each_module_declares_exactly_what_it_imports(modules):
    for module in product(modules):
        imported = set()
        for source in module["sources"]:
            imported |= set(re.findall(r"^import (\w+)$", (ROOT / module["path"] / source).read_text(), re.M))
        assert imported & modules.keys() == dependencies(module), module["name"]


def test_data_flows_one_way(modules):
    for module in product(modules):
        for name in dependencies(module):
            assert LAYERS.index(layer(modules[name])) <= LAYERS.index(layer(module)), f"{module['name']} uses {name}"


@pytest.mark.parametrize("name", ["Gate", "Reports"])
def test_the_gate_and_the_reporters_know_no_analysis(modules, name):
    assert {layer(modules[used]) for used in dependencies(modules[name])}.isdisjoint({"Analyses", "Audit"})


def test_the_architecture_page_names_every_module(modules):
    page = (ROOT / "docs/architecture.md").read_text()
    swift = [module["name"] for module in product(modules) if module["type"] == "library"]
    assert [name for name in swift if f"`{name}`" not in page] == []
