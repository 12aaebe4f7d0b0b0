"""The files that a learner of a course gets."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tutor.practice.course.model import Course, Lesson
from tutor.practice.course.notebooks import notebook_bytes, source
from tutor.practice.course.numbering import placed
from tutor.system.errors import TutorError
from tutor.system.files import cause_of

_QUOTED = re.compile(r"""(?=(["'])(.+?)\1)""")
_LINKED = re.compile(r"""\]\(\s*(?:<([^>\n]+)>|([^\s)]+))|\b(?:src|href)=["']([^"'\n]+)""")
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|#|//")


def course_files(course: Course) -> dict[str, bytes]:
    """Each notebook and attachment, by its path within the learner's folder."""
    try:
        files = {name: path.read_bytes() for name, path in attachments(course).items()}
        return files | {page.file: notebook_bytes(placed(page, course)) for page in course.pages}
    except OSError as error:
        raise TutorError(f"{error.filename} cannot be read: {cause_of(error)}.") from None


def attachments(course: Course) -> dict[str, Path]:
    """The files in the course's folder that its lessons name, such as puzzles and pictures.

    No other file goes to learners, since the folder may also hold reports and marks.
    """
    names = (name for page in course.pages if course.owns(page) for name in _named_in(page))
    found = (PurePosixPath(name).as_posix() for name in names if can_attach(name, course))
    return {name: course.folder / name for name in sorted(found)}


def can_attach(name: str, course: Course) -> bool:
    path = PurePosixPath(name)
    is_within = not path.anchor and not any(part.startswith(".") for part in path.parts)
    is_plain = not re.search(r"[\\:]", name) and path.suffix != ".ipynb"
    return is_within and is_plain and os.path.isfile(course.folder / path)


def links_in(prose: str) -> Iterator[tuple[int, str]]:
    """Each file that Markdown links to or shows, after the line that it is named on."""
    for found in _LINKED.finditer(prose):
        address = found[found.lastindex or 0]
        if not _ELSEWHERE.match(address):
            yield prose.count("\n", 0, found.start()) + 1, unquote(address.partition("#")[0])


def _named_in(page: Lesson) -> Iterator[str]:
    for code in page.code.values():
        yield from (name for _, name in _QUOTED.findall(code))
    for cell in json.loads(page.path.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            yield from (name for _, name in links_in(source(cell)))
