"""Write each lesson's number, from course.toml, into its heading and into the links to it.

uv run python -m tools.number_lessons
"""

from __future__ import annotations

import json
import re

from tutor.practice.course import Lesson, course

_NUMBER = r"[0-9]+[a-z]?"
#: As in ``[3. Building columns](FILE)`` and ``[lesson 3](FILE)``.
_LINK = re.compile(rf"(\[(?:[Ll]esson )?){_NUMBER}((?:\. [^\]\n]*)?\]\(([^)\n]+)\))")


def numbered(lesson: Lesson) -> str:
    """The text of the lesson's file, as it should be. Nothing else in it changes."""
    numbers = {page.file: page.number for page in course().lessons}
    text = lesson.path.read_text("utf-8")
    text = _LINK.sub(lambda link: f"{link[1]}{numbers[link[3]]}{link[2]}", text)
    if lesson.number:
        text = re.sub(rf'"# (?:{_NUMBER}\. )?', f'"# {lesson.number}. ', text, count=1)
    title = json.dumps(lesson.label, ensure_ascii=False)
    return re.sub(r'(?m)^(  "title": )".*"', lambda field: field[1] + title, text)


if __name__ == "__main__":
    for page in course().pages:
        page.path.write_bytes(numbered(page).encode())
