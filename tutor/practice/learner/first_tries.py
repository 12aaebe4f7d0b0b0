"""The games that a report carries, so that a class can be compared on a deal."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from tutor.rules import Game
from tutor.rules.formats.saved import read_record
from tutor.rules.game import replayed
from tutor.storage import GameRecord, journal

MOST_DEALS = 30
#: Of each. A game that is longer has parted from every other long before.
MOST_MOVES = 1000


class FirstTry(NamedTuple):
    """The learner's own moves in their first game of a numbered deal, less those taken back."""

    #: The game as ``Game.save`` writes it.
    saved: dict[str, Any]
    began: int
    #: Whether a lesson dealt it.
    in_lesson: bool

    @classmethod
    def from_data(cls, data: Any) -> FirstTry:
        """Raises ValueError or TypeError if it is damaged. The moves are checked by ``game``."""
        read = cls(**data)
        if [*map(type, read)] != [dict, int, bool] or len(read.saved["moves"]) > MOST_MOVES:
            raise ValueError("a game in it is not as it was saved")
        return read

    @property
    def deal(self) -> str:
        """What all tries at one deal, by the same rules, have in common."""
        return repr([self.saved.get(key) for key in ("deal", "start", "rules")])

    def game(self) -> Game:
        return replayed(read_record(self.saved | {"undone": []}))


def first_tries(records: Iterable[GameRecord]) -> list[FirstTry]:
    """Those of the deals that were begun last."""
    first: dict[str, FirstTry] = {}
    for record in sorted(records, key=lambda record: record.began):
        line = journal.last_line(record.journal)[:MOST_MOVES]
        own = [*takewhile(lambda entry: entry.mark is not journal.Mark.GIVEN, line)]
        if record.saved["deal"] and (moves := record.saved["moves"][: len(own)]):
            saved: dict[str, Any] = record.saved | {"moves": moves, "undone": []}
            tried = FirstTry(saved, record.began, record.source == "task")
            first.setdefault(tried.deal, tried)
    return [*first.values()][-MOST_DEALS:]
