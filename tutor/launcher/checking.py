"""Checking a course by giving each lesson to a new learner, and running it."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tutor.launcher.lessons import copy_lessons
from tutor.practice.course import Course, Lesson
from tutor.practice.course.files import attachments, can_attach, course_files, links_in
from tutor.practice.course.notebooks import puzzles_loaded, source
from tutor.system.cores import cores

#: For one lesson, on a computer that has yet to compile the solver.
MOST_SECONDS = 600

_LOADED = re.compile(r"""(?:Puzzle|AnnotatedDeal)\.load\(\s*(["'])(.+?)\1""")


class _Fault(NamedTuple):
    #: The id of its cell.
    cell: str
    line: int
    words: str


def material_of(course: Course) -> dict[str, Path]:
    """The files of puzzles and annotated deals that the course's lessons load."""
    code = "\n".join(text for page in course.pages for text in page.code.values())
    loaded = {PurePosixPath(name).as_posix() for _, name in _LOADED.findall(code)}
    return {name: path for name, path in attachments(course).items() if name in loaded}


def faults_in(course: Course) -> Iterator[tuple[Lesson, list[str]]]:
    """Each notebook with its faults, which name the cell, counted from 1, and the line in it."""
    files = course_files(course)
    with ThreadPoolExecutor(cores()) as pool:
        errors = pool.map(partial(_error_in_running, files), course.pages)
        for page, error in zip(course.pages, errors, strict=True):
            cells = {cell["id"]: cell for cell in json.loads(files[page.file])["cells"]}
            prose = {key: source(c) for key, c in cells.items() if c["cell_type"] == "markdown"}
            found = [*_broken_links(prose, course), *_unfit_files(page, course), *error]
            yield (
                page,
                [
                    f"{page.file}: Cell {list(cells).index(cell) + 1}, line {line}: {words}"
                    for cell, line, words in found
                ],
            )


def _broken_links(prose: dict[str, str], course: Course) -> Iterator[_Fault]:
    for cell, text in prose.items():
        for line, name in links_in(text):
            if not course.page(name.removeprefix("./")) and not can_attach(name, course):
                what = "a lesson of the course" if name.endswith(".ipynb") else "in its folder"
                yield _Fault(cell, line, f"This links to {name}, which is not {what}.")


def _unfit_files(page: Lesson, course: Course) -> Iterator[_Fault]:
    """Files that load on their author's computer, but would fail a learner."""
    everywhere = (text for each in course.pages for text in each.code.values())
    paths = {PurePosixPath(name) for text in everywhere for name in puzzles_loaded(text)}
    for cell, code in page.code.items():
        for found in _LOADED.finditer(code):
            name, line = found[2], code.count("\n", 0, found.start()) + 1
            is_file = os.path.isfile(course.folder / os.path.expanduser(name))
            if is_file and not can_attach(name, course):
                yield _Fault(
                    cell, line, f"Learners would not get {name}. Put it beside the lesson."
                )
            elif sum(path.name == PurePosixPath(name).name for path in paths) > 1:
                words = f"Progress cannot tell {name} from another puzzle of that name. Rename it."
                yield _Fault(cell, line, words)


def _error_in_running(files: dict[str, bytes], page: Lesson) -> list[_Fault]:
    if not page.code:
        return []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        lessons, log = Path(name, "lessons"), Path(name, "log")
        copy_lessons(lessons, files)
        log.write_text(json.dumps([next(iter(page.code)), 1, "Python did not start."]), "utf-8")
        places = {"KLONDIKE_TUTOR_HOME": f"{name}/home", "IPYTHONDIR": f"{name}/ipython"}
        try:
            subprocess.run(
                [sys.executable, "-m", "tutor.launcher.trial", log],
                input=json.dumps(page.code).encode(),
                cwd=lessons,
                env=os.environ | places | {"PYTHONUTF8": "1"},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            cell = (json.loads(log.read_bytes()) or [*page.code][-1:])[0]
            return [_Fault(cell, 1, f"This was still running after {MOST_SECONDS} seconds.")]
        fault = json.loads(log.read_bytes())
    return [_Fault(*fault)] if fault else []
