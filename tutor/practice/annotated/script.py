"""What an annotated deal holds: a start, and steps that each play some moves and say why."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tutor.rules import DRAW, Card, Move, Position
from tutor.rules.cards import read_card

#: The learning aids that a file can switch on.
AIDS = ("x-ray", "memory", "zones", "safe")

_NAMED_CARD = re.compile(r"(?<!\w)(?:10|[2-9AJQK])[♣♦♥♠]")


@dataclass(frozen=True)
class WrongAnswer:
    """A move that the author foresaw, after the draws that reach it, and what it leads to."""

    moves: tuple[Move, ...]
    note: str
    sequel: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Step:
    """Some moves, and the note shown after them. A ``question`` is put before them."""

    moves: tuple[Move, ...] = ()
    note: str = ""
    question: str | None = None
    also: tuple[Move, ...] = ()
    aids: frozenset[str] = frozenset()
    wrong: tuple[WrongAnswer, ...] = ()

    @property
    def answer(self) -> Move:
        """The move that the question is about: the first that is not a draw."""
        return next((move for move in self.moves if not move.is_draw), DRAW)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the note names."""
        named = (read_card(name) for name in _NAMED_CARD.findall(self.note))
        return tuple(dict.fromkeys(card for card in named if card))


@dataclass(frozen=True)
class Script:
    """The contents of one file. ``number`` is None for a deal given by its layout."""

    title: str
    start: Position = field(repr=False)
    number: int | None = None
    intro: str = ""
    aids: frozenset[str] = frozenset()
    steps: tuple[Step, ...] = ()
