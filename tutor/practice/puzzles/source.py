"""The text of a puzzle file, and where in it a fault lies. ``tomllib`` keeps no line numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tutor.rules import TutorError

SET_MARK = re.compile(r"^[ \t]*\[\[\s*puzzle\s*\]\]", re.MULTILINE)


class FieldError(TutorError):
    """A fault in one field of a puzzle. ``near`` is the text at which it begins."""

    def __init__(self, message: str, field: str = "", near: str = "") -> None:
        super().__init__(message)
        self.field, self.near = field, near


@contextmanager
def in_field(field: str, near: str = "") -> Iterator[None]:
    """Lay any fault that has no place yet at this field's door."""
    try:
        yield
    except FieldError:
        raise
    except TutorError as error:
        raise FieldError(str(error), field, near) from None


def line_of(text: str, number: int, field: str, near: str = "") -> int | None:
    """The line of ``field`` in puzzle ``number``, or else the line on which that puzzle starts."""
    starts = [*(match.start() for match in SET_MARK.finditer(text)), len(text)]
    own = [(starts[number - 1], starts[number])] if number < len(starts) else []
    name = re.escape(field)
    label = re.compile(rf"""^[ \t]*(["']?{name}["']?\s*[=.]|\[(puzzle\.)?{name}\])""", re.MULTILINE)
    # A puzzle's own field beats the one that it shares with its set.
    for start, end in [*own, (0, starts[0])]:
        if field and (found := label.search(text, start, end)):
            return text.count("\n", 0, max(found.start(), text.find(near, found.end(), end))) + 1
    return text.count("\n", 0, own[0][0]) + 1 if own else None
