"""A move, and its notation."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.rules.cards import Card


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card (with all on it) going to a column from 1 to 7, a card going home, or a draw.

    A move home has no ``column``. A draw has no ``card`` either.
    """

    card: Card | None = None
    column: int | None = None

    @property
    def is_draw(self) -> bool:
        return self.card is None

    @property
    def is_home(self) -> bool:
        return self.card is not None and self.column is None

    def __str__(self) -> str:
        if self.card is None:
            return "draw"
        return f"{self.card}>{'home' if self.column is None else self.column}"

    def __repr__(self) -> str:
        return str(self)


DRAW = Move()
