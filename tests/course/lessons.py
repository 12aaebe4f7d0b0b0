"""The course's notebooks, in the order in which they link to each other."""

import re
from pathlib import Path

import nbformat

from tutor.practice.course import course
from tutor.practice.learner import record_reading

FOLDER = Path(__file__).parents[2] / "lessons"
COURSE = [page.file for page in course().pages]


def notebook(name):
    (path,) = FOLDER.glob(f"{name}*")
    return nbformat.read(path, as_version=4)


def text(name, kind="markdown"):
    return "\n\n".join(cell.source for cell in notebook(name).cells if cell.cell_type == kind)


def tables(name):
    """The code that makes each table of a lesson, in order."""
    return re.findall(r"^Table\(.*", text(name, "code"), re.MULTILINE)


def open_lessons(*starts):
    """As the page does when the learner opens the lessons whose names begin so."""
    for lesson in course().lessons:
        if lesson.name.startswith(starts):
            record_reading(lesson)
