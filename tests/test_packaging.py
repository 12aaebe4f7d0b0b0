"""What an installation has to bring."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
#: These exist only in a browser, where Pyodide brings them.
PYODIDES = {"js", "pyodide", "pyodide_js", "pyodide_kernel"}


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    providers = packages_distributions()
    needs = set(map(plain, PROJECT["dependencies"]))
    for_site = set(map(plain, PROJECT.get("optional-dependencies", {}).get("site", [])))
    undeclared = {
        (file.relative_to(ROOT).as_posix(), name)
        for file in (ROOT / "tutor").rglob("*.py")
        for name in set(imported(file)) - sys.stdlib_module_names - PYODIDES - {"tutor"}
        if not set(map(plain, providers.get(name, [name])))
        & (needs | for_site if "site" in file.relative_to(ROOT).parts else needs)
    }
    assert undeclared == set()


def test_every_package_has_a_lowest_version_and_a_cap_if_its_private_parts_are_used():
    bounds = {plain(need): need for need in PROJECT["dependencies"]}
    assert [need for need in bounds.values() if ">=" not in need] == []
    private = ("numba", "llvmlite", "anywidget", "ipywidgets", "voila", "pysol-cards")
    assert [name for name in private if "<" not in bounds[name]] == []
