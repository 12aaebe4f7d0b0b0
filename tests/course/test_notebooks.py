import ast
import itertools
import re

import pytest

import tutor
from tests.course.lessons import COURSE, FOLDER, notebook, tables, text
from tutor.coach.questions.facts import lessons
from tutor.launcher.pictures import WIDGET
from tutor.practice.course import course
from tutor.practice.course.notebooks import notebook_bytes
from tutor.practice.course.numbering import placed

each_lesson = pytest.mark.parametrize("name", COURSE)


def test_the_contents_link_to_every_other_notebook():
    linked = set(re.findall(r"\]\((.+?)\)", text("01")))
    assert linked | {COURSE[0]} == {path.name for path in FOLDER.glob("*.ipynb")}


@pytest.mark.parametrize(("name", "following"), list(itertools.pairwise(COURSE)))
def test_a_lesson_ends_with_a_link_to_the_next(name, following):
    assert re.findall(r"\*\*Next:\*\* \[.+?\]\((.+?)\)", text(name)) == [following]


@each_lesson
def test_every_link_leads_to_a_notebook(name):
    assert set(re.findall(r"\]\((.+?)\)", text(name))) <= set(COURSE)


@each_lesson
def test_the_first_code_shows_a_table_after_a_few_words(name):
    cells = notebook(name).cells
    first = next(index for index, cell in enumerate(cells) if cell.cell_type == "code")
    assert cells[first].source.splitlines()[-1].startswith("Table(")
    assert sum(len(cell.source.split()) for cell in cells[:first]) < 55


@each_lesson
def test_a_lesson_imports_public_names_only(name):
    for node in ast.walk(ast.parse(text(name, "code"))):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom):
            assert node.module == "tutor"
            assert {alias.name for alias in node.names} <= set(tutor.__all__)


@each_lesson
def test_every_table_is_saved_as_a_picture_and_not_as_a_widget(name):
    lesson = notebook(name)
    assert "widgets" not in lesson.metadata
    for cell in lesson.cells:
        if cell.cell_type == "code" and "Table(" in cell.source:
            (output,) = cell.outputs
            assert WIDGET not in output.data
            assert "data:image/svg+xml" in output.data["text/html"] or "progress" in cell.source


@pytest.mark.parametrize("lesson", course().lessons, ids=lambda lesson: lesson.name)
def test_a_lesson_holds_the_puzzles_that_progress_counts(lesson):
    assert {f'Table(Puzzle.load("{name}"))' for name in lesson.puzzles} <= set(tables(lesson.name))


@pytest.mark.parametrize("page", course().pages, ids=lambda page: page.name)
def test_headings_and_links_give_each_lesson_the_number_of_its_place(page):
    assert text(page.name).startswith(f"# {page.label}\n")
    numbered = notebook_bytes(placed(page, course()))
    assert numbered == page.path.read_bytes(), "Run tools.number_lessons."


def test_answers_point_to_lessons_of_the_course_by_their_titles():
    assert set(lessons().values()) <= {(page.file, page.title) for page in course().pages}
