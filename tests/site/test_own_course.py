"""The steps of docs/teachers.md, from a position on a table to two learners on the class page."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.editor import download_puzzle, open_editor, open_maker
from tests.browser.panels import box, download
from tests.browser.test_access import serious_violations
from tests.site.serving import SiteServer, SiteTab, visit
from tests.table.panels.test_editor import LINES

pytestmark = pytest.mark.browser

#: Markup of every kind that a title passes through.
TITLE = 'Cards </title><img src=x onerror="alert(1)"> & $1 *or* $2'
LESSON, PRACTICE, FREE_PLAY = "our-puzzles.ipynb", "practice.ipynb", "free-play.ipynb"


@pytest.fixture
def host(server, tmp_path):
    """Our site, with room for the teacher's in a folder of it."""
    (root := tmp_path / "host").mkdir()
    for path in server.folder.iterdir():
        (root / path.name).symlink_to(path)
    with SiteServer(root) as running:
        yield running


def command(folder, *words):
    ran = subprocess.run(
        [sys.executable, "-m", "tutor", *words], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def make_puzzle(tab):
    tab.open(FREE_PLAY)
    tab.wait_for(FREE_PLAY)
    table = tab.table(0)
    table.play("draw")
    open_editor(table)
    tab.page.keyboard.type("".join(f"{line}\n" for line in LINES))
    table.settle()
    open_maker(table)
    return download_puzzle(table, Title="<b>Red</b> five")


def answer_and_hand_in(tab, name, move, verdict):
    """Gives the map's words for the lesson, and the report."""
    tab.open(LESSON)
    tab.wait_for_first_table(LESSON)
    expect(tab.lesson.get_by_role("heading", name="<b>Red</b> five")).to_be_visible()
    for index, moves in enumerate(("JD>7 KH>1", move)):
        table = tab.table(index)
        for each in moves.split():
            table.play(each)
        expect(box(table, "puzzle")).to_contain_text(verdict if index else "Solved")
    expect(tab.page.locator(".kt-course-title b")).to_have_text(TITLE)
    state = tab.open_map().locator(f'[data-file="{LESSON}"] small').inner_text()
    tab.page.keyboard.press("Escape")
    tab.choose(PRACTICE)
    field = tab.page.get_by_label("Your name, for the report")
    field.fill(name)
    return state, download(tab, lambda: field.press("Enter"))[1]


def test_a_position_becomes_a_puzzle_of_a_course_whose_answers_reach_the_class_page(
    one_learner, host, tmp_path
):
    browser, reports = one_learner.page.context.browser, tmp_path / "reports"
    club = SimpleNamespace(
        host="lab", url=lambda file="": f"{host.url()}public/{f'?path={file}' if file else ''}"
    )
    with visit(browser, host) as ours:
        file, text = make_puzzle(ours)
        (tmp_path / file).write_text(text, "utf-8")
        command(tmp_path, "new", "card-club", "--title", TITLE)
        command(tmp_path, "add", f"card-club/{LESSON}", file)
        assert "and no fault" in command(tmp_path, "check", "card-club").splitlines()[-1]
        assert "reused" in command(tmp_path, "site", "host/public", "--course", "card-club")

        # The first learner has our site open too, in the same browser.
        first = SiteTab(ours.page.context.new_page(), club)
        handed_in = {"Ana": answer_and_hand_in(first, "Ana", "5D>2", "Solved")}
        assert ours.python("len(__import__('tutor').progress().puzzles)") == 0
        assert ours.errors + first.errors == []
    with visit(browser, club) as second:
        handed_in["Ben"] = answer_and_hand_in(second, "Ben", "5D>home", "Not that one")
        assert second.errors == []
        assert [state for state, _ in handed_in.values()] == ["✓ Done", "1 of 2 puzzles"]

        reports.mkdir()
        for name, (_, report) in handed_in.items():
            (reports / f"{name}.html").write_text(report, "utf-8")
        command(tmp_path, "class", "reports", "--course", "card-club")
        page = second.page
        page.goto((reports / "klondike-class.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text(f"{TITLE}: the class")
        row = page.get_by_role("row").filter(has_text="<b>Red</b> five")
        expect(row.get_by_role("cell")).to_have_text(["1", "✓", "✗"])
        wrong = page.get_by_role("figure")
        expect(wrong).to_contain_text(re.compile("1 of the 2 who answered: send the 5♦ home.*Ben"))
        expect(wrong.get_by_role("img")).to_be_visible()
        assert serious_violations(page, "main") == []
