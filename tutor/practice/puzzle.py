"""The public face of puzzles: load one, or ask for drills."""

from __future__ import annotations

import os
from dataclasses import dataclass

from tutor.practice.drills import Drills
from tutor.practice.puzzles import Attempt, Exercise, reading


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
    def drills() -> Drills:
        """Endless puzzles from fresh deals, mostly on the habit that you most often miss."""
        return Drills()

    def attempt(self, *, record: bool = True) -> Attempt:
        """A new try at this puzzle. With ``record``, it counts in the learner's progress."""
        return Attempt(self, record=record)
