"""A puzzle: a position, a task, and what its author has to say about the answers."""

from __future__ import annotations

import html
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tutor import picture
from tutor.practice.puzzles.goals import Goal
from tutor.rules import Game, Move, Position

if TYPE_CHECKING:
    from tutor.practice.drills import Drills
    from tutor.practice.puzzles.attempt import Attempt


class Remark(NamedTuple):
    """A line of moves from the puzzle's position, and what to say when it has been played."""

    line: tuple[Move, ...]
    text: str


class Recipe(NamedTuple):
    """All that it takes to set a drill again."""

    habit: str
    deal: int
    table: str
    #: The answer and the tempting line, in move notation.
    lines: tuple[str, str]


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A position with a task. Get one with ``Puzzle.load``, and show it with ``Table``."""

    name: str
    title: str
    task: str
    start: Position
    goal: Goal
    answer: tuple[Move, ...]
    explanation: str
    #: What decides whether a move is wrong: the "goal" alone, the fair "odds", or the "solver".
    judge: str = "goal"
    #: How many card moves the goal may take. Draws are not counted.
    within: int | None = None
    help: str = "alone"
    idea: str = ""
    wrong: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    aids: frozenset[str] = frozenset()
    deal: int | None = None
    #: The habit that it practises, under which a miss is counted.
    habit: str | None = None
    recipe: Recipe | None = None
    following: Puzzle | None = None
    place: tuple[int, int] = (1, 1)

    @classmethod
    def load(cls, name: str | os.PathLike[str]) -> Puzzle:
        """One of the course's puzzles, such as ``"hidden-1"``, or a puzzle file."""
        from tutor.practice.puzzles.reading import load

        return load(name)

    @classmethod
    def from_text(cls, text: str | bytes) -> Puzzle:
        """The puzzle that the text of a puzzle file describes."""
        from tutor.practice.puzzles.reading import read

        return read(text)

    @staticmethod
    def drills() -> Drills:
        """Endless puzzles from fresh deals, mostly on the habit that you most often miss."""
        from tutor.practice.drills import Drills

        return Drills()

    def game(self) -> Game:
        """A fresh game at the puzzle's position."""
        return Game(self.start)

    def attempt(self, *, record: bool = True) -> Attempt:
        """A new try at this puzzle. With ``record``, it counts in the learner's progress."""
        from tutor.practice.puzzles.attempt import Attempt

        return Attempt(self, record=record)

    def __str__(self) -> str:
        return f"{self.title}\n{self.task}\n\n{picture.in_words(self.start.view)}"

    def _repr_html_(self) -> str:
        task = "".join(f"<p>{html.escape(part)}</p>" for part in self.task.split("\n\n"))
        return f"<p><b>{html.escape(self.title)}</b></p>{task}{picture.html(self.start.view)}"

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}: {self.title}>"
