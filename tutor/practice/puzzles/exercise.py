"""A puzzle or a drill: a position, a task, and what there is to say about the answers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tutor import picture
from tutor.practice.learner.rows import Missed
from tutor.practice.puzzles.goals import Goal
from tutor.rules import Game, Move, Position
from tutor.words import html


class Remark(NamedTuple):
    """A line of moves from the puzzle's position, and what to say when it has been played."""

    line: tuple[Move, ...]
    text: str


class Recipe(NamedTuple):
    """What is kept of a drill, should it have to come back."""

    key: str
    row: Missed
    #: Whether it is kept already, so that this answer settles when it comes next.
    kept: bool = False


@dataclass(frozen=True, repr=False)
class Exercise:
    """One puzzle of a file, or one drill."""

    name: str
    title: str
    task: str
    start: Position
    goal: Goal
    answer: tuple[Move, ...]
    explanation: str
    #: What decides whether a move is wrong: the "goal" alone, the fair "odds", or the "solver".
    judge: str = "goal"
    #: Whether its very point is an answer that the fair odds call a mistake.
    against_odds: bool = False
    #: How many card moves the goal may take. Draws are not counted.
    within: int | None = None
    help: str = "alone"
    idea: str = ""
    wrong: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    #: Other moves that solve a puzzle of one move.
    also: tuple[Move, ...] = ()
    aids: frozenset[str] = frozenset()
    deal: int | None = None
    #: The habit that it practises, under which a miss is counted.
    habit: str | None = None
    recipe: Recipe | None = None
    place: tuple[int, int] = (1, 1)
    #: The later puzzles of its set, each with no ``rest`` of its own.
    rest: tuple[Exercise, ...] = ()

    @property
    def following(self) -> Self | None:
        """The next puzzle of its set."""
        if not self.rest:
            return None
        return type(self)(**vars(replace(self.rest[0], rest=self.rest[1:])))

    def game(self) -> Game:
        """A fresh game at the puzzle's position."""
        return Game(self.start)

    def __str__(self) -> str:
        return f"{self.title}\n{self.task}\n\n{picture.in_words(self.start.view)}"

    def _repr_html_(self) -> str:
        words = html.words(self.title) + html.lines(self.task.split("\n\n"))
        return words + picture.html(self.start.view)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}: {self.title}>"
