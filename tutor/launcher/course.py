"""What a page is told of the course, and where the learner stands in it."""

from __future__ import annotations

import json
from typing import Any

from tutor.launcher.lessons import beside
from tutor.practice.course import Lesson, course
from tutor.practice.course.notebooks import puzzles_in
from tutor.practice.learner import Progress, progress, record_reading

_IN_KERNEL = '__import__("importlib").import_module("tutor.launcher.kernel")'
#: The notebook format allows a cell's id no more characters than this.
_LONGEST_ID = 64


def lesson_in(file: str) -> Lesson | None:
    """The notebook of the course of which ``file`` is the learner's copy."""
    return next((each for each in course().pages if file in (each.file, beside(each.file))), None)


def note_reading(message: str | bytes) -> None:
    """Keep what a page tells of its reader, in JSON: the file, the cell, and if it is finished."""
    match json.loads(message):
        case {"file": str(file), "cell": str(cell), "finished": bool(finished)}:
            if (lesson := lesson_in(file)) and lesson.number:
                record_reading(lesson, cell[:_LONGEST_ID], finished=finished)
        case _:
            raise ValueError("This is not a reader's place.")


def place_to_continue(done: Progress) -> dict[str, str]:
    """Where the learner stopped reading, or else the next thing that a lesson asks of them."""
    last = done.last_read()
    if last and not done.reading[last.name].finished:
        return _place(last, done.reading[last.name].cell)
    lesson = done.next_lesson(last)
    if lesson is None:
        return _place(course().afterwards)
    read, unsolved = done.reading.get(lesson.name), done.unsolved(lesson)
    if read and not read.finished:
        return _place(lesson, read.cell)
    if unsolved and (read or len(unsolved) < len(lesson.puzzles)):
        return _place(lesson, puzzles_in(lesson.code)[unsolved[0]])
    return _place(lesson)


def _place(lesson: Lesson, cell: str = "") -> dict[str, str]:
    return {"file": lesson.file, "title": lesson.label, "cell": cell}


def standing() -> dict[str, Any]:
    """What the map of the course says of each lesson that counts, and where Continue leads."""
    done = progress()
    return {
        "lessons": {
            lesson.file: {"done": done.is_done(lesson), "state": done.state_of(lesson)}
            for lesson in course().lessons
        },
        "next": place_to_continue(done),
    }


def kernel_session(folder: str) -> dict[str, str]:
    """The session by which the server and every page find the course's one kernel."""
    path = "/".join(filter(None, (folder, "klondike-tutor")))
    return {"path": path, "name": "Klondike Tutor", "type": "course"}


def page_config(folder: str = "") -> dict[str, Any]:
    """All that a page knows of the course. ``folder`` holds the lessons, in the server's root."""
    return {
        "title": course().title,
        "folder": folder,
        "session": kernel_session(folder),
        "lessons": [
            {
                "file": each.file,
                "beside": beside(each.file),
                "number": each.number,
                "title": each.title,
                "part": each.part,
                "code": list(each.code.values()),
            }
            for each in course().pages
        ],
        # Python for the page to run, and a function for it to call. None leaves a name behind.
        "preload": f"{_IN_KERNEL}.preload()",
        "prelude": f"{_IN_KERNEL}.clear()",
        "standing": f"{_IN_KERNEL}.show_standing()",
        "noteReading": f"{_IN_KERNEL}.note_reading",
    }
