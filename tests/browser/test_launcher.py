"""A lesson in the launcher's JupyterLab and in its app: what runs, what shows, and what is kept."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.course import CourseServer, open_tab
from tests.browser.lab import LAPTOP
from tests.course.lessons import COURSE, FOLDER
from tutor.launcher.lessons import beside

FIRST, SECOND, THIRD = COURSE[:3]
FOR_PROGRAMMERS = "14-your-own-habit.ipynb"


def visiting(host):
    @pytest.fixture(scope="class")
    def shared(browser, tmp_path_factory):
        with (
            CourseServer(host, tmp_path_factory.mktemp(host)) as server,
            open_tab(browser, server, LAPTOP) as tab,
        ):
            tab.open(FIRST)
            tab.wait_for(FIRST)
            yield tab

    return shared


lab_tab, app_tab = visiting("lab"), visiting("app")


def edit_code(tab, file):
    """Add a line to a lesson, whose running leaves the file that this gives."""
    notebook = nbformat.read(FOLDER / file, as_version=4)
    notebook.cells.insert(1, new_code_cell("open('ran', 'w').close()"))
    nbformat.write(notebook, tab.server.lessons / file)
    return tab.server.lessons / "ran"


class Shared:
    """What holds on both servers."""

    def test_back_and_forward_go_between_lessons(self, tab):
        for file in (SECOND, FIRST):
            tab.choose(file)
            tab.wait_for(file)
        tab.page.go_back()
        tab.wait_for(SECOND)
        tab.page.go_forward()
        tab.wait_for(FIRST)

    def test_a_second_tab_takes_the_game_over_and_gives_it_back(self, tab):
        tab.choose("free-play.ipynb")
        tab.wait_for("free-play.ipynb")
        tab.table(0).play("draw")
        with open_tab(tab.page.context.browser, tab.server, LAPTOP) as other:
            other.open("free-play.ipynb")
            other.wait_for("free-play.ipynb")
            other.table(0).play("draw")
            moves = other.table(0).moves
            expect(tab.notice).to_contain_text("another tab")
        tab.button("Play here").click()
        expect(tab.lesson.locator(".kt-bar .kt-moves")).to_have_text(f"{moves} moves")
        assert len(tab.server.kernels()) == 1

    def test_a_lesson_with_other_code_waits_for_start(self, tab):
        ran = edit_code(tab, THIRD)
        tab.choose(THIRD)
        expect(tab.notice).to_contain_text("waits for you")
        tab.open_map().get_by_role("button", name="Close").click()  # The kernel has had its turn.
        assert not ran.exists()
        expect(tab.lesson.locator(".kt-table")).to_have_count(0)
        tab.button("Start lesson").click()
        tab.wait_for(THIRD)
        assert ran.exists()

    def test_the_server_asks_for_its_token(self, tab):
        with open_tab(tab.page.context.browser, tab.server, LAPTOP) as stranger:
            assert "/login" in stranger.page.request.get(tab.server.address.url).url


class TestInJupyterLab(Shared):
    @pytest.fixture
    def tab(self, lab_tab):
        yield lab_tab
        assert lab_tab.errors == []

    def test_no_stray_key_changes_the_text_with_the_code_folded_or_shown(self, tab):
        page = tab.page
        tab.choose(SECOND)
        tab.wait_for(SECOND)
        source = "jupyterapp.shell.currentWidget.model.sharedModel.cells.map(c => c.source)"
        before = page.evaluate(source)
        paragraph = tab.lesson.locator(".jp-RenderedMarkdown p").first
        paragraph.dblclick()
        for shown in (True, False):
            paragraph.click()
            for key in [*"ddxab1y", "Shift+M", "Enter", "q", "Backspace"]:
                page.keyboard.press(key)
            assert page.evaluate(source) == before
            expect(paragraph).to_be_visible()
            page.get_by_label("Show code").set_checked(shown)

    def test_a_reload_keeps_the_place_and_the_code_switch_and_saves_nothing(self, tab):
        page, code = tab.page, tab.lesson.get_by_text("from tutor import")
        tab.choose(SECOND)
        tab.wait_for(SECOND)
        expect(code).to_be_hidden()
        page.get_by_label("Show code").check()
        tab.table(3)
        page.wait_for_function("history.state.klondike.cell")
        page.reload()
        tab.wait_for(SECOND)
        expect(tab.lesson.locator(".kt-table").nth(3)).to_be_in_viewport(ratio=0.5)
        expect(code).to_be_visible()
        page.get_by_label("Show code").uncheck()
        expect(code).to_be_hidden()
        assert (tab.server.lessons / SECOND).read_bytes() == (FOLDER / SECOND).read_bytes()

    def test_code_to_change_stays_open_and_the_change_is_saved_on_leaving(self, tab):
        tab.choose(FOR_PROGRAMMERS)
        tab.wait_for(FOR_PROGRAMMERS)
        cell = tab.lesson.locator(".jp-CodeCell", has_text="def rush")
        cell.locator(".cm-content").fill("print(6 * 7)")
        cell = tab.lesson.locator(".jp-CodeCell", has_text="6 * 7")
        cell.get_by_role("button", name="Run", exact=True).click()
        expect(cell.locator(".jp-OutputArea")).to_have_text("42")
        tab.choose(FIRST)
        tab.wait_for(FIRST)
        assert "6 * 7" in (tab.server.lessons / FOR_PROGRAMMERS).read_text(encoding="utf-8")

    def test_an_edited_lesson_marks_its_pictures_and_offers_the_new_version(self, tab):
        file = COURSE[3]
        edit_code(tab, file)
        (tab.server.lessons / beside(file)).write_bytes((FOLDER / file).read_bytes())
        tab.choose(file)
        expect(tab.button("Open the new version")).to_be_visible()
        expect(tab.lesson.get_by_text("open('ran'")).to_be_visible()
        stored = tab.lesson.locator(".jp-Cell-outputWrapper", has=tab.page.locator("img")).first
        assert "picture" in stored.evaluate("node => getComputedStyle(node, '::after').content")
        tab.button("Open the new version").click()
        tab.wait_for_first_table(file, at=beside(file))

    @pytest.mark.parametrize("how", ["killed", "shut down"])
    def test_a_kernel_that_has_gone_is_named_so_and_start_brings_the_game_back(self, tab, how):
        tab.choose("free-play.ipynb")
        tab.wait_for("free-play.ipynb")
        tab.table(0).play("draw")
        moves = tab.table(0).moves
        if how == "killed":
            tab.server.kernels()[0].kill()
            tab.button("Ok").click()  # JupyterLab's own word of it.
        else:
            tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        expect(tab.notice).to_contain_text("has stopped")
        tab.button("Start lesson").click()
        tab.wait_for("free-play.ipynb")
        tab.table(0).play("draw")
        assert tab.table(0).moves > moves

    def test_a_notebook_of_the_learners_own_waits_and_keeps_its_kernel(self, tab):
        (tab.server.lessons / "maths").mkdir()
        own = new_notebook(cells=[new_code_cell("n = globals().get('n', 0) + 1\nprint('run', n)")])
        nbformat.write(own, tab.server.lessons / "maths" / "practice.ipynb")
        show = "path => void jupyterapp.commands.execute('docmanager:open', {path})"
        for run in (1, 2):
            tab.page.evaluate(show, "maths/practice.ipynb")
            expect(tab.lesson.get_by_text("globals()")).to_be_visible()
            tab.button("Start lesson").click()
            expect(tab.lesson.locator(".jp-OutputArea-output")).to_have_text(f"run {run}")
            tab.choose(COURSE[3 + run])
            tab.wait_for(COURSE[3 + run])


class TestInTheApp(Shared):
    @pytest.fixture
    def tab(self, app_tab):
        yield app_tab
        assert app_tab.errors == []

    def test_the_lesson_for_programmers_shows_its_code_and_says_where_to_change_it(self, tab):
        tab.choose(FOR_PROGRAMMERS)
        tab.wait_for(FOR_PROGRAMMERS)
        expect(tab.lesson.get_by_text("but not change it")).to_be_visible()
        expect(tab.lesson).to_contain_text("def rush")

    def test_no_page_was_refused_on_leaving(self, tab):
        tab.choose(FIRST)
        tab.wait_for(FIRST)
        assert "403 POST" not in (tab.server.lessons.parent / "server.log").read_text("utf-8")
        assert len(tab.server.kernels()) == 1
