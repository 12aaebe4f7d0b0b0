"""Reading ``course.toml``. Each fault is told with its line."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from tutor.coach.habits.names import HabitKey
from tutor.practice.course.model import Course, Goal, Lesson
from tutor.practice.course.notebooks import puzzles_in, read_notebook, shipped_folder
from tutor.system.errors import TutorError
from tutor.system.files import read_file
from tutor.system.saving import digest
from tutor.system.toml_text import read_toml
from tutor.system.versions import checked_version

COURSE_FILE = "course.toml"
VERSION = 1

#: The keys of each kind of table, and the type of each one's value.
_COURSE = {
    "version": int,
    "title": str,
    "id": str,
    "afterwards": str,
    "links": str,
    "part": list[dict[str, Any]],
    "lesson": dict,
}
_PART = {"title": str, "lessons": list[str], "numbered": bool}
_LESSON = {"goal": str, "puzzles": list[str], "teaches": list[str]}
_FORMS: dict[object, str] = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list[str]: 'a list, such as ["one", "two"]',
    list[dict[str, Any]]: "written as [[part]]",
    dict: "written as [lesson.NAME]",
}
_PART_HEADER = r"\[\[\s*part\s*\]\]"


@cache
def shipped_course() -> Course:
    return read_course(shipped_folder())


def read_course(folder: Path) -> Course:
    """The course in ``folder``. It may mix the notebooks there with the shipped ones."""
    path = folder / COURSE_FILE
    if not os.path.exists(path):
        raise TutorError(
            f"There is no {COURSE_FILE} in {str(folder)!r:.200}. To start a course, run: "
            "klondike-tutor new FOLDER"
        )
    text = read_file(path)
    try:
        return _course(_Table(read_toml(text), text), folder)
    except TutorError as error:
        raise TutorError(f"{path} cannot be used. {error}") from None


@dataclass(frozen=True)
class _Table:
    """A table of the file. ``tomllib`` keeps no line numbers, so they are found in the text."""

    fields: dict[str, Any]
    text: str
    #: The patterns that lead to this table, each found after the one before.
    path: tuple[str, ...] = ()

    def inner(self, fields: dict[str, Any], *path: str) -> _Table:
        return _Table(fields, self.text, path)

    def refuse(self, fault: str, key: str = "", *values: str) -> NoReturn:
        steps = [rf"(^[ \t\[]*|[{{,] *){_word(key)}(?=\s*[=.\]])"] if key else []
        text, start, end = re.sub(r"(?m)^[ \t]*#.*", "", self.text), 0, 0
        for pattern in (*self.path, *steps, *map(_word, values)):
            if found := re.compile(pattern, re.MULTILINE).search(text, end):
                start, end = found.span()
        line = text.count("\n", 0, start) + 1
        raise TutorError(f"Line {line}: {fault}")

    def check(self, kinds: dict[str, Any], needed: Collection[str] = ()) -> None:
        for key, value in self.fields.items():
            if key not in kinds:
                self.refuse(f"there is no key {key!r:.40} here. Try {', '.join(kinds)}.", key)
            if not _is_of(kinds[key], value):
                self.refuse(f"{key} must be {_FORMS[kinds[key]]}.", key)
        for key in needed:
            if not self.fields.get(key):
                self.refuse(f"{key} is missing or empty. It must be {_FORMS[kinds[key]]}.")

    def check_among(self, key: str, known: Collection[str], what: str) -> None:
        given = self.fields.get(key, [])
        for value in [given] if isinstance(given, str) else given:
            if value not in known:
                others = f" Try {', '.join(known)}." if known else ""
                self.refuse(f"{value!r:.60} is not {what}.{others}", key, value)


def _word(text: str) -> str:
    return rf"""["']?(?<![\w-]){re.escape(text)}(?![\w-])["']?"""


def _is_of(kind: Any, value: object) -> bool:
    if kind in (list[str], list[dict[str, Any]]):
        item = str if kind == list[str] else dict
        return isinstance(value, list) and all(type(each) is item for each in value)
    return type(value) is kind


def _course(top: _Table, folder: Path) -> Course:
    try:
        checked_version(top.fields.get("version"), VERSION, "course file")
    except TutorError as error:
        top.refuse(str(error), "version")
    top.check(_COURSE, needed=("title", "part"))
    # Each page by the name that the file gives it.
    pages: dict[str, Lesson] = {}
    for index, fields in enumerate(top.fields["part"], 1):
        part = top.inner(fields, *[_PART_HEADER] * index)
        part.check(_PART, needed=("title", "lessons"))
        for at, name in enumerate(fields["lessons"]):
            number = 1 + sum(bool(page.number) for page in pages.values())
            page = _page(top, part, name, folder, number)
            if any(page.name == other.name for other in pages.values()):
                times = fields["lessons"][: at + 1].count(name)
                part.refuse(f"{page.name} is in the course twice.", "lessons", *[name] * times)
            pages[name] = page
    for name in top.fields.get("lesson", {}).keys() - pages.keys():
        _settings(top, name).refuse(f"no part lists the lesson {name!r:.60}.")
    for key in ("afterwards", "links"):
        top.check_among(key, pages, "listed in a part")
    afterwards = pages[top.fields.get("afterwards", [*pages][-1])]
    title, links, course_id = top.fields["title"], top.fields.get("links", ""), ""
    if folder != shipped_folder():
        course_id = _plain_id(top.fields.get("id") or title)
        links = links or getattr(shipped_course().links, "name", "")
    return Course(title, course_id, folder, tuple(pages.values()), afterwards, pages.get(links))


def plain_words(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower())) or "course"


def _plain_id(text: str) -> str:
    """``text`` as a folder's name on any computer. Different texts give different names."""
    plain = plain_words(text[:40])
    # One word alone might be a name that Windows reserves.
    return text if plain == text and "-" in text else f"{plain}-{digest(ascii(text).encode())[:6]}"


def _settings(top: _Table, name: str) -> _Table:
    fields = top.fields.get("lesson", {}).get(name, {})
    table = top.inner(fields, r"^[ \t\[]*lesson(?=\s*[=.\]])", _word(name))
    if not isinstance(fields, dict):
        top.refuse(f"lesson must be {_FORMS[dict]}.", "lesson")
    table.check(_LESSON)
    return table


def _nearest(name: str, folder: Path) -> str:
    known = [path.name for path in folder.glob("*.ipynb")]
    known += [path.stem for path in shipped_folder().glob("*.ipynb")]
    near = get_close_matches(name, known, n=1)
    return f" Did you mean {near[0]!r}?" if near and near != [name] else ""


def _page(top: _Table, part: _Table, name: str, folder: Path, number: int) -> Lesson:
    is_own = name.endswith(".ipynb")
    path = folder / name if is_own else shipped_folder() / f"{name}.ipynb"
    notebook = None if re.search(r"[/\\]", name) else read_notebook(path)
    if notebook and re.search(r"^\.|[#?%]", name):
        fault = "cannot be part of a web address. Rename it with no #, ? or %, and no dot first."
        part.refuse(f"{name!r:.60} {fault}", "lessons", name)
    if notebook is None:
        fault = "a notebook in this folder" if is_own else "a shipped lesson. Yours end in .ipynb"
        part.refuse(f"{name!r:.60} is not {fault}.{_nearest(name, folder)}", "lessons", name)
    settings, shown = _settings(top, name), puzzles_in(notebook.code)
    settings.check_among("goal", [*Goal], "a goal")
    settings.check_among("puzzles", shown, "a puzzle that this lesson shows")
    settings.check_among("teaches", [*HabitKey], "a habit")
    fields = settings.fields
    if not (fields or is_own or folder == shipped_folder()):
        shipped = next(page for page in shipped_course().pages if page.path == path)
        fields = {"goal": shipped.goal, "puzzles": shipped.puzzles, "teaches": shipped.teaches}
    puzzles = tuple(fields.get("puzzles", shown))
    goal = Goal(fields.get("goal", Goal.PUZZLES if puzzles else Goal.READ))
    if goal is Goal.PUZZLES and not puzzles:
        settings.refuse("this lesson has no puzzle to solve.", "goal")
    return Lesson(
        path,
        *notebook,
        part=part.fields["title"],
        number=number if part.fields.get("numbered", True) else None,
        goal=goal,
        puzzles=puzzles if goal is Goal.PUZZLES else (),
        teaches=tuple(fields.get("teaches", ())),
    )
