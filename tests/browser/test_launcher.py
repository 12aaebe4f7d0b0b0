"""A lesson as the launcher shows it, from the first visit to the second."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tutor.launcher.kernels import MOST_KERNELS
from tutor.launcher.lessons import FIRST_LESSON, shipped_files, shipped_folder

LESSON = "a-lesson.ipynb"
PICTURE = '.jp-OutputArea img[src^="data:image/svg"]'


def api(lab, method, route, **data):
    address = f"{lab.url}api/{route}?token={lab.token}"
    response = lab.page.request.fetch(address, method=method, data=data or None)
    assert response.ok, response.text()
    return response.json() if response.body() else None


def sessions(lab):
    return {session["path"]: session["id"] for session in api(lab, "GET", "sessions")}


def start_lesson(lab):
    lab.page.get_by_role("button", name="Start lesson").locator("visible=true").click()
    expect(lab.page.locator("[data-kt-lesson=running]:visible")).to_be_visible()
    return lab.table(0)


@pytest.fixture
def own_lab(lab):
    """The shared lab, with no kernel left running afterwards but the scratch notebook's."""
    before = sessions(lab)
    yield lab
    lab.open()
    for path, session in sessions(lab).items():
        if path not in before:
            api(lab, "DELETE", f"sessions/{session}")


def test_a_lesson_starts_survives_a_reload_and_shows_pictures_on_a_second_visit(own_lab):
    lab, page = own_lab, own_lab.page
    table_cell = "from tutor import Game, Table\nTable(Game.deal(1))"
    cells = [
        new_code_cell(table_cell),
        new_markdown_cell("A paragraph.\n\n" * 40),
        new_code_cell("print('the', 'end')"),
    ]
    nbformat.write(new_notebook(cells=cells), lab.folder / LESSON)
    lab.open(LESSON)
    with page.expect_response(lambda r: r.request.method == "PUT" and LESSON in r.url):
        table = start_lesson(lab)
    expect(page.get_by_text("the end")).to_be_attached()
    assert page.locator(".jp-WindowedPanel-outer:visible").evaluate("box => box.scrollTop") == 0
    table.play("AS>home")

    lab.open(LESSON)
    assert lab.table(0).moves == 1

    api(lab, "DELETE", f"sessions/{sessions(lab)[LESSON]}")
    expect(page.get_by_text("put to sleep")).to_be_visible()
    assert start_lesson(lab).card("AS").is_visible()

    api(lab, "DELETE", f"sessions/{sessions(lab)[LESSON]}")
    lab.open(LESSON)
    page.locator(PICTURE).click()
    expect(page.get_by_role("status").get_by_text("This is a picture")).to_be_visible()
    assert "model not found" not in page.inner_text("body")


def test_the_first_lesson_greets_a_newcomer_and_its_game_outlives_other_lessons(own_lab):
    lab, page = own_lab, own_lab.page
    page.goto(f"{lab.url}lab?reset&token={lab.token}")
    expect(page.locator(PICTURE).first).to_be_visible()
    lab.wait_until_ready()
    assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == FIRST_LESSON
    start_lesson(lab).play("draw")

    names = [name for name in shipped_files(shipped_folder()) if name.endswith(".ipynb")]
    others = names[1 : MOST_KERNELS + 2]
    for name in others:
        api(lab, "POST", "sessions", path=name, name=name, type="notebook")
    for _ in range(120):
        if len(running := set(sessions(lab)) & set(names)) <= MOST_KERNELS:
            break
        page.wait_for_timeout(500)
    assert running == {FIRST_LESSON, *others[1 - MOST_KERNELS :]}
