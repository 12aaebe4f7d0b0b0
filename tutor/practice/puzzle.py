"""The public face of puzzles: load one, or ask for drills."""

from __future__ import annotations

import os
from dataclasses import dataclass

from tutor.practice.drills import Checkup, Drills
from tutor.practice.puzzles import Attempt, Exercise, reading
from tutor.practice.puzzles.writing import write_puzzle
from tutor.rules import PRACTICE, Game, Rules, TutorError
from tutor.system.saving import write_file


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

    @classmethod
    def from_game(cls, game: Game, kind: str | None = None, **words: str) -> Puzzle:
        """The puzzle that the tutor proposes for the position of ``game``, unknown cards filled in.

        ``kind`` is "turn a card", "one move" or "play or pass". Give ``title``, ``task``, ``idea``
        or ``explanation`` to replace the tutor's words.
        """
        from tutor.practice.making import chosen, propose

        if not isinstance(game, Game):
            raise TutorError(f"This needs a game, such as table.game, not {game!r:.40}.")
        proposal = chosen(propose(game.position), kind)
        return cls.from_text(write_puzzle(proposal.reworded(words)))

    def to_text(self) -> str:
        """The text of a puzzle file that holds this puzzle, and any that follow it."""
        return write_puzzle(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that ``load`` opens. A file that has been edited is refused."""
        write_file(path, self.to_text())

    @staticmethod
    def drills(habit: str | None = None, rules: Rules = PRACTICE) -> Drills:
        """Endless puzzles: your own mistakes when they are due, and fresh ones between.

        ``habit`` keeps to one habit by its key, such as "twin", or to "pile" (playing a card
        because it fits). Without it you get most of what you most miss.
        """
        return Drills(habit=habit, rules=rules)

    @staticmethod
    def checkup(draw: int | None = None) -> Checkup:
        """Ten positions that follow your answers, played with no help, for a score to compare.

        Without a ``draw`` it takes up one that is under way, or else starts one in draw 1.
        """
        return Checkup(draw)

    def attempt(self, *, record: bool = True) -> Attempt:
        """A new try at this puzzle. With ``record``, it counts in the learner's progress."""
        return Attempt(self, record=record)
