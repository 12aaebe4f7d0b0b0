"""What an installation has to bring."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.tags import cpython_tags
from packaging.utils import parse_wheel_filename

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
    needs = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["site"]]
    bounds = [Requirement(need) for need in needs]
    assert [need for need in bounds if not {">=", "=="} & operators(need)] == []
    private = {"numba", "llvmlite", "anywidget", "ipywidgets", "voila", "pysol-cards"}
    private |= {"jupyterlab", "jupyter-server", "comm", "nbconvert"}
    capped = {need.name for need in bounds if not need.marker and caps_the_minor_version(need)}
    assert private - capped == set()


def operators(need):
    return {each.operator for each in need.specifier}


def caps_the_minor_version(need):
    return any(each.operator == "<" and "." in each.version for each in need.specifier)


#: Each computer's markers, the tag of its wheels, and the Pythons that the manual gives it.
COMPUTERS = {
    "Linux": ("linux", "Linux", "x86_64", r"manylinux\w+x86_64", (11, 12, 13, 14)),
    "Windows": ("win32", "Windows", "AMD64", "win_amd64", (11, 12, 13, 14)),
    "Windows on ARM": ("win32", "Windows", "ARM64", "win_arm64", (12, 13, 14)),
    "Apple silicon": (
        "darwin",
        "Darwin",
        "arm64",
        r"macosx\w+(arm64|universal2)",
        (11, 12, 13, 14),
    ),
    "Intel Mac": ("darwin", "Darwin", "x86_64", r"macosx\w+(x86_64|universal2)", (11, 12, 13)),
}
#: Plain Python, published only as source.
NOT_COMPILED = {"klondike-tutor", "pysol-cards"}


def installed(markers):
    """The locked packages that the README's two commands install on such a computer."""
    locked = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    found, waiting = {}, [{"name": PROJECT["name"]}]
    while waiting:
        need = waiting.pop()
        if need["name"] in found or not Marker(need.get("marker", "os_name != ''")).evaluate(
            markers
        ):
            continue
        (package,) = (
            p for p in locked if all(p[k] == need.get(k, p[k]) for k in ("name", "version"))
        )
        found[need["name"]] = package
        waiting += package.get("dependencies", [])
        waiting += package.get("dev-dependencies", {}).get("dev", [])
    return found


def has_wheel(package, platform, minor):
    pythons = {(tag.interpreter, tag.abi) for tag in cpython_tags((3, minor), [f"cp3{minor}"])}
    names = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
    return any(
        (tag.platform == "any" or re.fullmatch(platform, tag.platform))
        and ((tag.interpreter, tag.abi) in {*pythons, ("py3", "none")})
        for name in names
        for tag in parse_wheel_filename(name)[3]
    )


@pytest.mark.parametrize("computer", COMPUTERS)
def test_the_lock_has_a_wheel_for_every_compiled_package(computer):
    sys_platform, system, machine, platform, minors = COMPUTERS[computer]
    for minor in minors:
        markers = {
            "sys_platform": sys_platform,
            "os_name": "nt" if system == "Windows" else "posix",
            "platform_system": system,
            "platform_machine": machine,
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.9",
        }
        packages = installed(markers)
        lacking = {name for name, each in packages.items() if not has_wheel(each, platform, minor)}
        assert {"numba", "jupyterlab", "pytest"} <= packages.keys()
        assert lacking - NOT_COMPILED == set(), f"Python 3.{minor}"


def test_the_readmes_commands_for_windows_are_the_same_in_powershells_words():
    lines = (ROOT / "README.md").read_text("utf-8").splitlines()
    windows = [
        line.replace("python3 ", "py ").replace(" && .uv/bin/", "; .\\.uv\\bin\\")
        for line in lines
        if line.startswith("python3 ")
    ]
    assert (len(windows), windows) == (2, [line for line in lines if line.startswith("py ")])
