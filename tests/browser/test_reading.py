"""A lesson leads its reader on, and Continue finds where they stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.course import CourseServer, open_tab
from tests.browser.lab import LAPTOP, PHONE
from tests.browser.panels import solve_puzzle
from tests.course.lessons import text
from tutor import Puzzle
from tutor.practice.course import course
from tutor.practice.course.notebooks import puzzles_in

pytestmark = pytest.mark.browser

LESSON, FOLLOWING = course().lessons[1:3]


def wait_until_continue_leads_to(tab, address):
    door = tab.server.url().replace("?", "course?" if tab.server.host == "lab" else "?")
    for _ in range(100):
        if address in tab.page.request.get(door, max_redirects=0).headers["location"]:
            return
        tab.page.wait_for_timeout(200)
    pytest.fail(f"Continue does not lead to {address}.")


@pytest.mark.parametrize(("host", "size"), [("lab", PHONE), ("app", LAPTOP)], ids=["lab", "app"])
def test_a_lesson_leads_on_by_its_own_buttons(browser, tmp_path, host, size):
    sections = 1 + text(LESSON.name).count("\n## ")
    with CourseServer(host, tmp_path) as server, open_tab(browser, server, size) as tab:
        bar = tab.page.get_by_role("navigation", name="The course")
        onward, place = bar.locator(".kt-course-onward"), bar.locator(".kt-course-place")
        tab.open(LESSON.file)
        tab.wait_for(LESSON.file)
        expect(place).to_have_text(f"1 of {sections}")
        expect(tab.page).to_have_title(LESSON.label)
        expect(onward).to_be_in_viewport(ratio=1)
        table = tab.table(0)
        expect(table.button("Read on")).to_have_count(0)
        solve_puzzle(table, Puzzle.load("table-worked"))
        assert table.out_of_view() == []
        table.button("Read on").click()
        heading = tab.lesson.locator("h2").first
        expect(heading).to_be_in_viewport()
        expect(place).to_have_text(f"2 of {sections}")

        wait_until_continue_leads_to(tab, f"{LESSON.file}#cell-id=")
        tab.page.wait_for_timeout(1000)  # The place is noted once the reader has come to rest.
        tab.page.goto("about:blank")
        tab.open()
        tab.wait_for(LESSON.file)
        expect(heading).to_be_in_viewport()
        expect(place).to_have_text(f"2 of {sections}")

        for _ in range(40):
            if "Read on" not in onward.inner_text():
                break
            onward.click()
            tab.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        expect(place).to_have_text(f"{sections} of {sections}")
        # Its puzzles were only read past.
        wait_until_continue_leads_to(tab, f"#cell-id={puzzles_in(LESSON.code)[LESSON.puzzles[0]]}")
        bar.get_by_role("button", name="Next lesson").click()
        tab.wait_for(FOLLOWING.file)
        wait_until_continue_leads_to(tab, FOLLOWING.file)
        assert tab.errors == []
