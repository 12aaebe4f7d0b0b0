"""The course's notebooks, in the order in which they link to each other."""

import re
from pathlib import Path

import nbformat

FOLDER = Path(__file__).parents[2] / "lessons"
NUMBERED = sorted(path.name for path in FOLDER.glob("[0-9]*.ipynb"))
COURSE = [*NUMBERED, "check-up.ipynb", "practice.ipynb", "free-play.ipynb"]


def notebook(name):
    (path,) = FOLDER.glob(f"{name}*")
    return nbformat.read(path, as_version=4)


def text(name, kind="markdown"):
    return "\n\n".join(cell.source for cell in notebook(name).cells if cell.cell_type == kind)


def tables(name):
    """The code that makes each table of a lesson, in order."""
    return re.findall(r"^Table\(.*", text(name, "code"), re.MULTILINE)
