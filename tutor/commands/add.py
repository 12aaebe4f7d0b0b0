"""Put puzzle files or annotated deals at the end of a lesson of your course.

Each file is copied to the course's folder. A lesson that is not there yet is written, and listed
after the others in course.toml.
"""

from __future__ import annotations

import argparse
import json
import re
from pathlib import Path

from tutor.practice.checking import read_material
from tutor.practice.course import Course, read_course, read_notebook
from tutor.practice.course.notebooks import notebook_bytes
from tutor.practice.course.writing import add_table, list_lesson, new_lesson
from tutor.practice.puzzles import Exercise
from tutor.system.errors import TutorError
from tutor.system.files import as_path, free_name, read_bytes, read_file
from tutor.system.saving import write_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="such as my-course/our-puzzles.ipynb")
    parser.add_argument("files", metavar="FILE", nargs="+", help="a puzzle or an annotated deal")


def run(args: argparse.Namespace) -> int:
    lesson = as_path(args.lesson)
    course = _course_of(lesson)
    found = {path: read_material(read_file(path), path.name) for path in map(as_path, args.files)}
    before = lesson.read_bytes() if lesson.exists() else b""
    name = re.sub("[-_]", " ", lesson.stem)
    notebook = json.loads(before) if before else new_lesson(name[0].upper() + name[1:])
    for path, material in found.items():
        kind = "Puzzle" if isinstance(material, Exercise) else "AnnotatedDeal"
        copy = _copy(path, course)
        is_new = add_table(notebook, kind, copy.name, material.title)
        print(f"{copy.name} is {'now' if is_new else 'already'} in {lesson.name}.")
    write_file(lesson, notebook_bytes(notebook), is_own=before.__eq__)
    if course.page(lesson.name) is None:
        list_lesson(course, lesson.name)
        print(f"{lesson.name} is now the last lesson in course.toml.")
    return 0


def _course_of(lesson: Path) -> Course:
    if not re.fullmatch(r"[^.#?%\\][^#?%\\]*\.ipynb", lesson.name):
        raise TutorError(
            "Name the lesson first, with no #, ? or % in it: "
            "klondike-tutor add my-course/our-puzzles.ipynb PUZZLE.toml"
        )
    course = read_course(lesson.parent.resolve())
    if (page := course.page(lesson.name)) and not course.owns(page):
        raise TutorError(f"{page.name} is one of Klondike Tutor's lessons. Choose another name.")
    if lesson.exists() and read_notebook(lesson) is None:
        raise TutorError(f"{lesson} is not a notebook, and is left as it is.")
    return course


def _copy(path: Path, course: Course) -> Path:
    """The file in the course's folder, under a plain name that no other file there has."""
    content = read_bytes(path)
    stem = "-".join(re.findall(r"\w+", path.stem)) or "puzzle"
    copy = course.folder / f"{stem}{path.suffix if path.suffix in ('.toml', '.txt') else '.txt'}"
    for other in sorted(course.folder.glob(f"{stem[:45]}*{copy.suffix}")):
        if re.fullmatch(r"[\w-]+", other.stem) and read_bytes(other) == content:
            return other
    copy = free_name(copy, "")
    write_file(copy, content)
    return copy
