"""Giving a lesson the numbers and links of its place in a course."""

from __future__ import annotations

import json
import re
from itertools import groupby
from typing import Any
from urllib.parse import quote, unquote

from tutor.practice.course.model import Course, Lesson
from tutor.practice.course.notebooks import HEADING, as_markdown, source
from tutor.practice.course.reading import shipped_course

#: A link to a notebook, or else a lesson that prose names by its number.
_MENTION = re.compile(
    r"\[(?P<words>(?:\\.|[^\]\\\n])*)\]\((?P<file>[^)/\n]+\.ipynb)\)"
    r"|\b(?P<word>[Ll]esson) (?P<number>[0-9]+)\b"
)
_RANGE = re.compile(r"\b([Ll]esson)s ([0-9]+) (to|and) ([0-9]+)\b")
#: The words of a link that give a number: ``lesson 3`` and ``3. Building columns``.
_NUMBERED = re.compile(r"(?:([Ll]esson) )?[0-9]+[a-z]?(?(1)|\. .*)")
_NEXT = re.compile(r"^\*\*Next:\*\* .*", re.MULTILINE)
_TABLE = re.compile(r"(?:^\|.*\n?)+", re.MULTILINE)
#: A table with this many links to lessons is the table of contents.
_LINKS_IN_CONTENTS = 8
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def placed(page: Lesson, course: Course) -> dict[str, Any]:
    """The notebook of ``page``, as a learner of ``course`` gets it. Its code is unchanged."""
    notebook: dict[str, Any] = json.loads(page.path.read_bytes())
    # It may have been saved by an older Jupyter, or with a kernel that only its author has.
    notebook["nbformat_minor"] = max(5, notebook.get("nbformat_minor", 0))
    notebook.setdefault("metadata", {}).update(kernelspec=KERNEL, title=page.label)
    number, headed = f"{page.number}. " if page.number else "", 0
    for index, cell in enumerate(notebook["cells"]):
        cell.setdefault("id", str(index))
        text = source(cell)
        if cell["cell_type"] == "markdown":
            text = _prose(text, page, course)
            if not headed:
                text, headed = HEADING.subn(rf"\g<1>{number}\g<3>", text, count=1)
        cell["source"] = text.splitlines(keepends=True)
    return notebook


def _prose(text: str, page: Lesson, course: Course) -> str:
    if course.owns(page):
        return _MENTION.sub(lambda found: _own_link(found, course), text)
    text = _TABLE.sub(lambda table: _contents(table[0], course), text)
    text = _NEXT.sub(lambda _: _next(page, course), text)
    text = _RANGE.sub(r"\1 \2 \3 lesson \4", text)
    return _MENTION.sub(lambda found: _shipped_mention(found, course), text)


def _own_link(found: re.Match[str], course: Course) -> str:
    """An author's prose is their own, but the number in a link follows the lesson."""
    target = course.page(unquote(found["file"] or ""))
    numbered = _NUMBERED.fullmatch(found["words"] or "")
    if not (target and numbered):
        return found[0]
    return f"[{_name(target, numbered[1], target.number)}]({found['file']})"


def _shipped_mention(found: re.Match[str], course: Course) -> str:
    """A lesson that the course leaves out is named by its title, with no link."""
    ours = shipped_course()
    if found["number"]:
        meant = next((p for p in ours.lessons if p.number == int(found["number"])), None)
        here = meant and course.page(meant.file)
        return _name(meant, found["word"], here.number if here else None) if meant else found[0]
    meant = ours.page(found["file"])
    if meant is None or course.page(meant.file):
        return _own_link(found, course)
    numbered = _NUMBERED.fullmatch(found["words"])
    return _name(meant, numbered[1], None) if numbered else found["words"]


def _name(page: Lesson, word: str | None, number: int | None) -> str:
    """As ``lesson 3`` where ``word`` is given, and otherwise as ``3. Building columns``."""
    title = as_markdown(page.title)
    if not word:
        return f"{number}. {title}" if number else title
    return f"{word} {number}" if number else f"“{title}”"


def _link(page: Lesson) -> str:
    return f"[{_name(page, None, page.number)}]({quote(page.file)})"


def _next(page: Lesson, course: Course) -> str:
    following = course.pages[course.pages.index(page) + 1 :]
    return f"**Next:** {_link(following[0])}" if following else ""


def _contents(table: str, course: Course) -> str:
    if table.count(".ipynb)") < _LINKS_IN_CONTENTS:
        return table
    parts = groupby(course.lessons, key=lambda lesson: lesson.part)
    return "".join(
        f"- **{as_markdown(part)}:** {' · '.join(map(_link, lessons))}\n" for part, lessons in parts
    )
