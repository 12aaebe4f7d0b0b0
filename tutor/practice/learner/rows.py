"""The kinds of row in a learner's record. Each ``when`` is in milliseconds since 1970.

Where two copies of the record hold a row under the same key, the greater is kept.
"""

from __future__ import annotations

from typing import NamedTuple


class Done(NamedTuple):
    """A lesson done, a puzzle solved, or an id given to the learner."""

    when: int


class Reading(NamedTuple):
    """A lesson that has been opened, and the id of the cell at which the learner stopped."""

    finished: bool
    when: int
    cell: str


class Answer(NamedTuple):
    """The first answer to a habit puzzle or a drill."""

    when: int
    habit: str
    missed: bool
    drill: bool
    #: The key of the ``Missed`` position that the drill was made from, if it is kept.
    source: str


class Wrong(NamedTuple):
    """A wrong answer to a puzzle, given before it was solved."""

    when: int
    puzzle: str
    #: The moves, or "" where the learner asked for the answer.
    line: str


class Missed(NamedTuple):
    """A position that went wrong, in a game or a drill, and is to come back."""

    when: int
    habit: str
    #: The mistake's key, or "" if it has no name.
    mistake: str
    table: str
    #: The rules that differ from the practice rules.
    rules: dict[str, object]
    move: str
    #: Whether it arose in the learner's own game.
    own: bool


class Played(NamedTuple):
    won: bool
    when: int


class Reviewed(NamedTuple):
    when: int


class Found(NamedTuple):
    """A mistake that a review found. Its key is the review's, a space, and one of its own."""

    habit: str
    mistake: str


class Measured(NamedTuple):
    """What the learner's unaided moves in one draw-1 deal gave up."""

    #: Minus the time of the first move, so that the first try at a deal is the one kept.
    earliest: int
    moves: int
    #: How much there was to get wrong, and how much went wrong under each habit ("" for none).
    stake: float
    lost: dict[str, float]

    @property
    def when(self) -> int:
        return -self.earliest


class Sitting(NamedTuple):
    """A check-up: whether each of its positions was played soundly, as far as it has got."""

    sound: list[bool]
    when: int
    positions: list[str]

    @property
    def finished(self) -> bool:
        return len(self.sound) == len(self.positions)
