"""What pyproject.toml promises about libraries, held against the source and constraints.txt."""

import ast
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.sites import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
REQUIRED = {each.name: each for each in map(Requirement, PROJECT["project"]["dependencies"])}
PINNED = dict(
    line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"
)


@pytest.mark.parametrize("name", REQUIRED)
def test_a_library_has_both_bounds_and_its_pin_lies_between_them(name):
    bounds = REQUIRED[name].specifier
    assert {bound.operator for bound in bounds} >= {">=", "<"}
    assert PINNED[name] in bounds


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_product_imports_is_listed():
    modules = {name for top in PACKAGES for path in (ROOT / top).rglob("*.py") for name in imported_by(path)}
    providers = packages_distributions()
    libraries = (modules - set(PACKAGES)) & set(providers)
    assert "django" in libraries
    assert {
        name for name in libraries if not set(map(canonicalize_name, providers[name])) & set(REQUIRED)
    } == set()
