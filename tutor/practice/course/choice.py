"""Which course is in use: ours, or the one that ``--course`` named."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

from tutor.practice.course.model import Course
from tutor.practice.course.reading import COURSE_FILE, read_course, shipped_course
from tutor.system.files import FilePath, as_path
from tutor.system.home import home

#: In the environment, so that a server and its kernels follow the same course.
COURSE_VARIABLE = "KLONDIKE_TUTOR_COURSE"


def course() -> Course:
    """The course that the map, Continue, the site, reports and the class page all follow."""
    folder = os.environ.get(COURSE_VARIABLE)
    return _read_once(folder) if folder else shipped_course()


@cache
def _read_once(folder: str) -> Course:
    return read_course(Path(folder))


def use_course(where: FilePath) -> Course:
    """Follow the course in this folder from now on, here and in any process started from here."""
    path = as_path(where).resolve()
    folder = str(path.parent if path.name == COURSE_FILE else path)
    _read_once.cache_clear()
    chosen = _read_once(folder)
    os.environ[COURSE_VARIABLE] = folder
    return chosen


def use_course_home() -> None:
    """Keep progress and games in a folder of the course's own, unless the course is ours."""
    if course().id not in ("", home().name):
        os.environ["KLONDIKE_TUTOR_HOME"] = str(home() / "courses" / course().id)
