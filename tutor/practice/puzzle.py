"""The public face of puzzles: load one, or ask for drills."""

from __future__ import annotations

import os
from dataclasses import dataclass

from tutor.practice.drills import Checkup, Drills
from tutor.practice.puzzles import Attempt, Exercise, reading
from tutor.rules import PRACTICE, Rules


@dataclass(frozen=True, repr=False)
class Puzzle(Exercise):
    """A position with a task. Get one with ``Puzzle.load``, and show it with ``Table``."""

    @classmethod
    def load(cls, name: str | os.PathLike[str]) -> Puzzle:
        """One of the course's puzzles, such as ``"hidden-1"``, or a puzzle file."""
        return cls(**vars(reading.load(name)))

    @classmethod
    def from_text(cls, text: str | bytes) -> Puzzle:
        """The puzzle that the text of a puzzle file describes."""
        return cls(**vars(reading.read(text)))

    @staticmethod
    def drills(habit: str | None = None, rules: Rules = PRACTICE) -> Drills:
        """Endless puzzles: your own mistakes when they are due, and fresh ones between.

        ``habit`` keeps to "hidden", "home", "empty", "step", "three" (counting in draw 3) or
        "pile" (playing a card because it fits). Without it you get most of what you most miss.
        """
        return Drills(habit=habit, rules=rules)

    @staticmethod
    def checkup() -> Checkup:
        """Ten positions that you have not met, played with no help, for a score to compare."""
        return Checkup()

    def attempt(self, *, record: bool = True) -> Attempt:
        """A new try at this puzzle. With ``record``, it counts in the learner's progress."""
        return Attempt(self, record=record)
