"""The manual's commands, links and figures. Its Python sessions run as doctests."""

import argparse
import re
import shlex
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from traitlets.config import Config

import tutor
from tutor.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)


def rows(page, heading):
    """The cells of the first table under ``heading``, without its head."""
    section = PAGES[ROOT / page].split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def parse(command, *words):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    import_module(f"tutor.commands.{command}").add_arguments(parser)
    return parser.parse_args(words)


@each_page
def test_every_link_leads_to_a_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", PAGES[page]):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@each_page
def test_the_readme_leads_to_every_page(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[ROOT / "README.md"]


def test_every_file_that_names_a_page_names_one_that_is_there():
    folders = ("tutor", "tools", "benchmarks")
    sources = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    named = {
        name for file in sources for name in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert [name for name in named if ROOT / name not in PAGES] == []


def test_every_file_that_the_page_on_the_code_names_is_there():
    named = set(re.findall(r"`([\w/-]+(?:\.py|\.js|\.ipynb|/))`", PAGES[ROOT / "docs/code.md"]))
    paths = [
        path.as_posix() + ("/" if path.is_dir() else "")
        for folder in ("tutor", "tests", "lessons")
        for path in [ROOT / folder, *(ROOT / folder).rglob("*")]
    ]
    assert named
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


def test_every_public_name_and_command_is_in_the_manual():
    api = PAGES[ROOT / "docs/api.md"]
    assert [name for name in tutor.__all__ if not re.search(rf"\b{name}\b", api)] == []
    listed = {row[0].strip("`").split()[0] for row in rows("docs/running.md", "Commands")}
    assert listed == {"(nothing)", *COMMANDS}


def test_every_command_shown_is_accepted():
    shown = re.findall(r"klondike-tutor (\w.*)", "".join(blocks("sh")))
    assert shown
    for line in shown:
        parse(*shlex.split(line, comments=True))


def test_every_benchmark_and_tool_named_is_there_with_its_flags():
    named = re.findall(r"`(benchmarks\.[a-z_]+)([^`]*)`", MANUAL)
    for _, tools in rows("docs/code.md", "Remaking what is shipped"):
        named += [(f"tools.{tool}", "") for tool in re.findall(r"`(.*?)`", tools)]
    assert named
    for module, arguments in named:
        source = Path(find_spec(module).origin).read_text("utf-8")
        flags = re.findall(r"--[\w-]+", arguments)
        assert [flag for flag in flags if f'"{flag}"' not in source] == []


def test_the_only_python_outside_a_doctest_is_the_hubs_configuration():
    (block,) = blocks("python")
    c = Config()
    exec(block, {"c": c})
    program, *words = c.Spawner.cmd
    assert program == "klondike-tutor"
    assert parse(*words).command == "jupyterhub-singleuser"


@pytest.mark.parametrize(("example", "topic"), [r[1:] for r in rows("docs/learners.md", "Asking")])
def test_each_example_question_has_its_topic(example, topic):
    answer = tutor.ask(tutor.Game.deal(5105), example.strip('"'), progress=False)
    assert answer.topic == topic.strip("`")


def test_the_readmes_win_rates_are_those_of_the_evidence():
    runs = tutor.evidence("players"), tutor.evidence("players-draw-3")
    measured = [[f"{run.rates[name].value:.0%}" for run in runs] for name in runs[0].wins]
    assert [row[1:] for row in rows("README.md", "How well it plays")] == measured
