"""Every move that was ever made in a game, and who made it: ``5S>4 +draw @1 AS>home ``.

Each word is a move after its mark, or ``@n`` for going back to where ``n`` moves had been played.
Words are only ever added. So one copy of a game is later than another just when its journal begins
with the other's, whatever the clocks said.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    UNAIDED = ""
    HELPED = "+"
    #: Not the learner's: it came with a link, a file or a task, or a program played it.
    GIVEN = "="
    #: The learner's, from a release that did not store which moves had help.
    UNKNOWN = "?"


class Entry(NamedTuple):
    #: How many moves had been played before this one.
    after: int
    move: str
    mark: Mark


_JOURNAL = re.compile(r"(?:(?:@[0-9]{1,9}|[+=?]?[\w>]++) )*+")
_LEARNERS_MOVE = re.compile(r"(?:^| )[^=@ ]")


def is_journal(text: str) -> bool:
    return _JOURNAL.fullmatch(text) is not None


def has_own_move(journal: str) -> bool:
    return _LEARNERS_MOVE.search(journal) is not None


def entries(journal: str) -> Iterator[Entry]:
    """The moves in the order in which they were made, with those that were taken back."""
    after = 0
    for word in journal.split():
        if word.startswith("@"):
            after = int(word[1:])
        else:
            move = word.lstrip("+=?")
            yield Entry(after, move, Mark(word.removesuffix(move)))
            after += 1


def last_line(journal: str) -> list[Entry]:
    """The moves that no other has been played in place of."""
    line: list[Entry] = []
    for entry in entries(journal):
        line[entry.after :] = [entry]
    return line


def extended(journal: str, moves: Sequence[str], mark: Mark) -> str:
    """The journal of a game that now has these ``moves``. Those that are new get ``mark``."""
    line = [entry.move for entry in last_line(journal)]
    differing = (at for at, move in enumerate(moves) if line[at : at + 1] != [move])
    shared = next(differing, None)
    if shared is None:
        return journal
    back = f"@{shared} " if shared < len(line) else ""
    return journal + back + "".join(f"{mark}{move} " for move in moves[shared:])
