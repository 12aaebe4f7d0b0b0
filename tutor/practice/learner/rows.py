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
    #: The move that went wrong, or "" for a position that the learner chose to keep.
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
    """What the learner's unaided moves in one deal gave up."""

    #: Minus the time of the first move, so that the first try at a deal is the one kept.
    earliest: int
    moves: int
    #: How much there was to get wrong, and how much went wrong under each habit ("" for none).
    stake: float
    lost: dict[str, float]

    @property
    def when(self) -> int:
        return -self.earliest


class Takeaway(NamedTuple):
    """The habit that the latest review said to practise, and the draw of its game."""

    when: int
    habit: str
    draw: int


class Sitting(NamedTuple):
    """A check-up: whether each of its positions was played soundly, as far as it has got.

    A sound answer leads to a position one level harder, and any other to one a level easier.
    """

    sound: list[bool]
    when: int
    #: Their keys. One that has yet to be chosen is "".
    positions: list[str]
    draw: int = 1
    #: How many levels there are. Only sittings that agree in this and the draw compare.
    levels: int = 1

    @property
    def finished(self) -> bool:
        return len(self.sound) == len(self.positions)

    @property
    def level(self) -> int:
        """That of the next position."""
        return self._climb(self.sound)[-1]

    @property
    def score(self) -> float:
        """Out of the number of positions, each sound answer counting by its level."""
        levels, perfect = self._climb(self.sound), self._climb([True] * len(self.positions))
        points = sum(level for level, sound in zip(levels, self.sound, strict=False) if sound)
        return round(len(self.positions) * points / max(sum(perfect[:-1]), 1), 1)

    def _climb(self, answers: list[bool]) -> list[int]:
        levels = [(self.levels + 1) // 2]
        for sound in answers:
            levels.append(max(1, min(levels[-1] + (1 if sound else -1), self.levels)))
        return levels
