"""Starting a course, and adding puzzles to its lessons."""

from __future__ import annotations

import json
import re
import secrets
from pathlib import Path
from string import Template
from typing import Any

from tutor.practice.course.model import Course
from tutor.practice.course.notebooks import as_markdown, notebook_bytes, source
from tutor.practice.course.numbering import KERNEL
from tutor.practice.course.reading import COURSE_FILE, plain_words, shipped_course
from tutor.system.errors import TutorError
from tutor.system.files import read_bytes, read_file
from tutor.system.saving import write_file
from tutor.system.toml_text import read_toml
from tutor.words.grammar import printable

_STARTER = Path(__file__).with_name("starter")
_PUZZLE = "make-room.toml"
FIRST_LESSON = "our-puzzles.ipynb"
_INTRO = "Each of these positions has something to find. Think first, and then move the cards."


def starter_files(title: str) -> dict[str, bytes]:
    """A small course: some of our lessons, and one with a puzzle file of its own."""
    template, title = (_STARTER / COURSE_FILE).read_text("utf-8"), printable(title)
    others = (page for page in shipped_course().pages if f'"{page.name}"' not in template)
    settings = Template(template).substitute(
        title=json.dumps(title, ensure_ascii=False),
        id=f"{plain_words(title[:30])}-{secrets.token_hex(2)}",
        others="\n".join(f"#   {page.name:28}{page.title}" for page in others),
    )
    lesson = new_lesson("Our puzzles", _INTRO)
    add_table(lesson, "Puzzle", _PUZZLE, "Room for a king")
    return {
        COURSE_FILE: settings.encode(),
        FIRST_LESSON: notebook_bytes(lesson),
        _PUZZLE: (_STARTER / _PUZZLE).read_bytes(),
    }


def new_lesson(title: str, *prose: str) -> dict[str, Any]:
    notebook = {"cells": [], "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    _add_cell(notebook, "markdown", "\n\n".join((f"# {as_markdown(title)}", *prose)))
    return notebook


def add_table(notebook: dict[str, Any], kind: str, file: str, title: str) -> bool:
    """End ``notebook`` with a table for ``file``. False if it loads that file already."""
    load = f'{kind}.load("{file}")'
    if any(load in source(cell).replace("'", '"') for cell in notebook["cells"]):
        return False
    _add_cell(notebook, "markdown", f"## {as_markdown(title)}")
    code = f"from tutor import {kind}, Table\n\nTable({load})"
    _add_cell(notebook, "code", code, execution_count=None, outputs=[])
    return True


def _add_cell(notebook: dict[str, Any], kind: str, text: str, **more: object) -> None:
    if notebook.get("nbformat_minor", 0) >= 5:
        more["id"] = secrets.token_hex(4)
    lines = text.splitlines(keepends=True)
    notebook["cells"].append({"cell_type": kind, "metadata": {}, "source": lines, **more})


def list_lesson(course: Course, file: str) -> None:
    """Put ``file`` in ``course.toml`` after the last lesson, and leave the rest as it is typed."""
    path, last = course.folder / COURSE_FILE, (course.lessons or course.pages)[-1]
    before, text = read_bytes(path), read_file(path)
    quoted = json.dumps(file, ensure_ascii=False)
    name = re.escape(last.file if course.owns(last) else last.name)
    for found in re.finditer(f"[\"'“]{name}[\"'”]", text):
        edited = f"{text[: found.end()]}, {quoted}{text[found.end() :]}"
        if _lists(edited, file):
            return write_file(path, edited, is_own=before.__eq__)
    raise TutorError(f'Add "{file}" to the lessons of a part in {path}.')


def _lists(text: str, file: str) -> bool:
    try:
        return any(file in part["lessons"] for part in read_toml(text)["part"])
    except TutorError:
        return False
