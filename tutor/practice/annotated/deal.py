"""The public face of an annotated deal: load one, step through it, or make one from a game."""

from __future__ import annotations

import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.practice.annotated.reading import read_script
from tutor.practice.annotated.script import Script
from tutor.practice.annotated.writing import check_length, write_script
from tutor.rules import DealError, Game, TutorError
from tutor.rules.deals import names_deal
from tutor.system.files import decode, read_file
from tutor.system.saving import write_file
from tutor.words import html

if TYPE_CHECKING:
    from tutor.coach.review import Review

_SHELF = files(__package__) / "deals"


@dataclass(frozen=True, repr=False)
class AnnotatedDeal(Script):
    """A deal with a note at each decision. ``Table(deal)`` steps through it."""

    @classmethod
    def load(cls, name: str | os.PathLike[str]) -> AnnotatedDeal:
        """One of the course's annotated deals by its name, or your own from its file."""
        if name in built_in_names():
            return cls.from_text((_SHELF / f"{name}.txt").read_bytes())
        is_file = isinstance(name, str) and os.path.exists(os.path.expanduser(name))
        if is_file or isinstance(name, os.PathLike):
            return cls.from_text(read_file(Path(name)))
        raise DealError(
            f"There is no annotated deal or file called {name!r:.80}. "
            f"The course has: {', '.join(built_in_names())}."
        )

    @classmethod
    def from_text(cls, text: str | bytes) -> AnnotatedDeal:
        """Read the contents of an annotated deal's file."""
        return cls(**vars(read_script(decode(text))))

    @classmethod
    def from_game(cls, game: Game, review: Review | None = None) -> AnnotatedDeal:
        """The moves of ``game``, with the notes of its ``review``, for a teacher to edit."""
        from tutor.coach.review import Review
        from tutor.coach.review import review as review_of
        from tutor.practice.annotated.notes import steps_of

        if not isinstance(game, Game):
            raise TutorError(f"This needs a game, such as table.game, not {game!r:.40}.")
        check_length(len(game.history))
        if review is None:
            review = review_of(game)
        elif not isinstance(review, Review) or not review.is_of(game):
            raise TutorError("That is not a review of this game as it stands. Leave it out.")
        start = game.positions[0]
        number = game.number if names_deal(game.number, start) else None
        title = "My game" if number is None else f"Deal {number}"
        steps = steps_of(game, review)
        return cls(title, start, number, review.headline, steps=steps)

    def game(self, steps: int = 0) -> Game:
        """A fresh game with the first ``steps`` steps played."""
        if not isinstance(steps, int) or not 0 <= steps <= len(self.steps):
            raise TutorError(f"steps must be from 0 to {len(self.steps)}, not {steps!r:.40}.")
        game = Game(self.start, self.number)
        for step in self.steps[:steps]:
            for move in step.moves:
                game.play(move)
        return game

    def to_text(self) -> str:
        """The text of this deal's file."""
        return write_script(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write this deal to a file that ``load`` opens. A file that has been edited is refused."""
        write_file(path, self.to_text())

    def __str__(self) -> str:
        notes = (step.note for step in self.steps)
        return "\n\n".join(filter(None, (self.title, self.intro, *notes)))

    def __repr__(self) -> str:
        return f"<AnnotatedDeal: {self.title}; steps: {len(self.steps)}>"

    def _repr_html_(self) -> str:
        from tutor import picture

        words = html.words(self.title) + html.lines(self.intro.split("\n\n"))
        return words + picture.html(self.start.view)


def built_in_names() -> list[str]:
    """The names of the annotated deals that come with the course."""
    found = (file.name for file in _SHELF.iterdir())
    return sorted(name.removesuffix(".txt") for name in found if name.endswith(".txt"))
