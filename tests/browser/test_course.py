"""Lessons 1 to 8 as a learner goes through them, on each screen and from each server."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.browser.course import CourseServer, open_tab
from tests.browser.lab import LAPTOP, PHONE
from tests.browser.panels import box, solve_puzzle
from tests.course.lessons import tables
from tutor import Puzzle
from tutor.practice.course import course

FIRST, *WITH_PUZZLES = course().lessons[:8]
RESTART_IN = course().lessons[4]
# A page that scrolled as a whole would put the cards under the bar.
WHOLE_PAGE = """() => {
  const { scrollWidth: width, scrollHeight: height } = document.documentElement;
  return { width, height };
}"""
#: The server, the window, the device's colours, and which of each lesson's puzzles is solved.
WAYS = {
    "lab-laptop": ("lab", LAPTOP, "light", 0),
    "lab-phone": ("lab", PHONE, "dark", 1),
    "app-laptop": ("app", LAPTOP, "dark", 2),
    "app-phone": ("app", PHONE, "light", 0),
}


def file_of(lesson):
    return f"{lesson.name}.ipynb"


def place_of(lesson, name):
    return tables(lesson.name).index(f'Table(Puzzle.load("{name}"))')


@cache
def wrong_answer(name):
    """A legal first move that the puzzle rejects, if it has one."""
    puzzle = Puzzle.load(name)
    for move in puzzle.game().legal_moves():
        game = puzzle.game()
        game.play(move)
        if puzzle.attempt(record=False).check(game).status == "wrong":
            return move
    return None


def answer_wrongly(table, name, by):
    """Make the wrong move. Where every legal move will do, make one that the rules refuse."""
    if move := wrong_answer(name):
        table.play(move, by=by)
        expect(box(table, "puzzle").locator("[data-status=wrong]")).to_be_visible()
        assert table.out_of_view() == []
        table.press("Try again")
    else:
        game = Puzzle.load(name).game()
        cards = [column.face_up[-1] for column in game.view.columns if column.face_up]
        legal = set(map(str, game.legal_moves()))
        table.play(next(move for c in cards if (move := f"{c}>home") not in legal), by=by)
        expect(table.toast).to_be_visible()
        assert table.out_of_view() == []


def work_through(tab, lesson, names, by):
    for name in names:
        table = tab.table(place_of(lesson, name))
        assert table.out_of_view() == []
        answer_wrongly(table, name, by)
        solve_puzzle(table, Puzzle.load(name), by=by)
        assert table.out_of_view() == []


def restart_and_return(tab, lesson):
    """The server stops in mid-lesson. Started again, it opens where the learner was."""
    tab.server.stop()
    if tab.server.host == "app":
        table = tab.table(0)
        table.click(*table.points("draw"))
    expect(tab.notice).to_contain_text(re.compile("does not answer|has stopped"))
    tab.server.start()
    tab.open()
    tab.wait_for(file_of(lesson))
    solved, unsolved = (
        tab.lesson.locator(".kt-table").nth(place_of(lesson, name)) for name in lesson.puzzles[:2]
    )
    expect(solved).to_be_in_viewport(ratio=0.95)
    expect(solved.locator("[data-status=solved]")).to_be_attached()
    expect(unsolved.locator("[data-status=solved]")).to_have_count(0)


@pytest.mark.parametrize(("host", "size", "colours", "puzzle"), WAYS.values(), ids=WAYS)
def test_a_learner_goes_through_lessons_1_to_8(browser, tmp_path, host, size, colours, puzzle):
    by, asked = "drag" if size == LAPTOP else "touch", []
    with (
        CourseServer(host, tmp_path) as server,
        open_tab(browser, server, size, color_scheme=colours, has_touch=size == PHONE) as tab,
    ):
        page = tab.page
        page.on("request", lambda request: asked.append(request.url))
        tab.open()
        tab.wait_for(file_of(FIRST))
        light = str(colours == "light").lower()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        assert not re.search("from tutor import|Start lesson", page.inner_text("body"))
        table = tab.table(0)
        table.play("9H>home", by=by)
        expect(table.toast).to_be_visible()
        table.play("AC>home", by=by)
        table.press("Hint")
        expect(box(table, "hint")).to_be_visible()
        assert table.out_of_view() == []

        for lesson in WITH_PUZZLES:
            tab.follow_next()
            tab.wait_for(file_of(lesson))
            assert page.evaluate(WHOLE_PAGE) == size
            if lesson is RESTART_IN:
                work_through(tab, lesson, lesson.puzzles[:1], by)
                restart_and_return(tab, lesson)
                work_through(tab, lesson, lesson.puzzles[1:], by)
            else:
                work_through(tab, lesson, [lesson.puzzles[puzzle]], by)

        course_map = tab.open_map()
        expect(course_map.locator("[data-done]")).to_contain_text([RESTART_IN.title])
        expect(course_map.get_by_role("button", name="Continue")).to_contain_text(lesson.title)
        course_map.locator(f'[data-file="{file_of(FIRST)}"]').click()
        tab.wait_for(file_of(FIRST))
        assert tab.table(0).cards_in("C") == ["AC"]
        assert len(server.kernels()) == 1
        assert tab.errors == []
    elsewhere = [url for url in asked if not url.startswith((server.address.url, "blob:", "data:"))]
    assert elsewhere == []
