"""The course as it is shipped, and where the learner stands in it."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.launcher.lessons import beside, shipped_folder
from tutor.practice.learner import Progress, progress
from tutor.practice.topics import LESSONS

PRACTICE = "practice.ipynb"
#: The course ends with these. The others come in the order of their names.
_LAST = (PRACTICE, "free-play.ipynb")
#: A part of the course takes the file names that sort before its bound.
_PARTS = {"05": "The rules", "09": "The four habits", "a": "Going further"}
_IN_KERNEL = '__import__("importlib").import_module("tutor.launcher.kernel")'


class Notebook(NamedTuple):
    file: str
    title: str
    #: The code of each code cell, by the cell's id.
    code: dict[str, str]

    @property
    def part(self) -> str:
        return next((part for bound, part in _PARTS.items() if self.file < bound), "At any time")


def read_notebook(path: Path) -> Notebook:
    """A notebook's first heading, or else its name, and its code."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        code = {c.get("id", ""): "".join(c["source"]) for c in cells if c["cell_type"] == "code"}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        prose, code = "", {}
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return Notebook(path.name, heading[1] if heading else path.stem, code)


@cache
def notebooks() -> tuple[Notebook, ...]:
    """The shipped notebooks, in the order of the course."""
    folder = shipped_folder()
    names = sorted(path.name for path in folder.glob("*.ipynb") if path.name not in _LAST)
    return tuple(read_notebook(folder / name) for name in (*names, *_LAST))


def lesson_in(file: str) -> Notebook | None:
    """The shipped notebook of which ``file`` is the learner's copy."""
    return next((each for each in notebooks() if file in (each.file, beside(each.file))), None)


def place_to_continue(done: Progress) -> dict[str, str]:
    """The lesson to go on with and, if it is begun, the cell of its first unsolved puzzle."""
    lesson = done.next_lesson()
    file = f"{lesson.name}.ipynb" if lesson else PRACTICE
    notebook = next(each for each in notebooks() if each.file == file)
    puzzles = lesson.puzzles if lesson else ()
    unsolved = [name for name in puzzles if name not in done.puzzles]
    cell = ""
    if 0 < len(unsolved) < len(puzzles):
        cell = next((id_ for id_, code in notebook.code.items() if f'"{unsolved[0]}"' in code), "")
    return {"file": file, "title": notebook.title, "cell": cell}


def standing() -> dict[str, Any]:
    """What the map of the course says of each lesson that counts, and where Continue leads."""
    done = progress()
    return {
        "lessons": {
            f"{lesson.name}.ipynb": {"done": done.is_done(lesson), "state": done.state_of(lesson)}
            for lesson in LESSONS
        },
        "next": place_to_continue(done),
    }


def page_config(folder: str = "") -> dict[str, Any]:
    """All that a page knows of the course. ``folder`` holds the lessons, in the server's root."""
    return {
        "folder": folder,
        "lessons": [
            {
                "file": each.file,
                "beside": beside(each.file),
                "title": each.title,
                "part": each.part,
                "code": list(each.code.values()),
            }
            for each in notebooks()
        ],
        # Python for the page to run. Neither line leaves a name behind.
        "prelude": f"{_IN_KERNEL}.clear()",
        "standing": f"{_IN_KERNEL}.show_standing()",
    }
