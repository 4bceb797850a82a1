"""The README's commands, and the versions that pyproject.toml admits."""

import pkgutil
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.benchmarks.measuring import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", ["README.md", "docs/README.zh-CN.md"])
def test_the_commands_suit_every_shell_and_are_those_that_ci_runs(page):
    (block,) = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert not re.search(r"[&;|#$]", block)
    assert block.splitlines()[-1] in (ROOT / ".ci" / "run").read_text().splitlines()


def test_running_the_app_installs_no_developers_tools():
    assert "dev" not in PROJECT["dependency-groups"] and "uv" not in PROJECT["tool"]


@pytest.mark.parametrize(
    ("system", "name", "version"),
    [
        ("linux", "numpy", "2.2.6"),
        ("linux", "opencv-python-headless", "4.14.0.94"),
        ("win32", "PySide6-Essentials", "6.12.0"),
        ("darwin", "PySide6-Essentials", "6.12.1"),
        ("darwin", "opencv-python-headless", "5.1.0.95"),
    ],
)
def test_versions_that_are_broken_or_have_no_wheel_are_kept_out(system, name, version):
    needs = [need for need in map(Requirement, PROJECT["project"]["dependencies"]) if need.name == name]
    applying = [need for need in needs if not need.marker or need.marker.evaluate({"sys_platform": system})]
    assert not all(version in need.specifier for need in applying)


def test_the_layers_contract_leaves_no_module_out():
    (contract,) = (each for each in PROJECT["tool"]["importlinter"]["contracts"] if each["type"] == "layers")
    modules = {
        module.name
        for top in ("gui", "model")
        for module in pkgutil.iter_modules([str(ROOT / top)], f"{top}.")
    }
    assert set(" | ".join(contract["layers"]).split(" | ")) == modules and "ignore_imports" not in contract
