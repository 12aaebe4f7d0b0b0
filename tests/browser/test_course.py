"""The whole course on one server, as a learner goes through it."""

import re

from playwright.sync_api import expect

from tests.browser.panels import solve_puzzle
from tests.browser.table_page import TablePage
from tests.browser.test_launcher import own_lab  # noqa: F401
from tests.course.lessons import COURSE, tables
from tutor import Puzzle

OPEN_PATH = "name => jupyterapp.shell.currentWidget?.context?.path === name"


def first_puzzle(name):
    """The place among a lesson's tables of its first real puzzle, and that puzzle."""
    for index, code in enumerate(tables(name)):
        if match := re.search(r'Puzzle\.load\("(.+-1|looks-stuck)"\)', code):
            return index, Puzzle.load(match[1])
    return None


def test_the_links_lead_through_every_lesson_and_its_puzzle_can_be_solved(own_lab):  # noqa: F811
    lab, solved = own_lab, 0
    lab.open(COURSE[0])
    for name in COURSE:
        lab.page.wait_for_function(OPEN_PATH, arg=name)
        lab.wait_until_ready()
        lesson = lab.page.locator("id=" + lab.page.evaluate("jupyterapp.shell.currentWidget.id"))
        lesson.get_by_role("button", name="Start lesson").click()
        expect(lesson.locator(".kt-table")).to_have_count(len(tables(name)))
        lab.wait_until_ready()
        expect(lesson.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        if found := first_puzzle(name):
            table = TablePage(lesson.locator(".kt-table").nth(found[0]))
            table.root.scroll_into_view_if_needed()
            table.wait_until_drawn()
            solve_puzzle(table, found[1])
            solved += 1
        lesson.locator("p", has_text="Next:").get_by_role("link").first.click()
    assert solved == 9
