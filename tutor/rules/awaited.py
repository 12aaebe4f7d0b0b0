"""The card of a real deck that has to be named next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.rules.cards import Card


@dataclass(frozen=True)
class Awaited:
    """Cards that have been turned but not named: in ``column``, or else on the turned-over pile."""

    column: int | None
    count: int
    question: str

    @property
    def request(self) -> str:
        """The question, and the start of a sentence that asks for its answer."""
        return f"{self.question} Name {'it' if self.count == 1 else 'them'}"

    def __str__(self) -> str:
        return self.question


def awaited_in_column(number: int) -> Awaited:
    return Awaited(number, 1, f"Which card turned up in column {number}?")


def awaited_on_pile(turned: Sequence[Card | None], draw: int, drawn: int | None) -> Awaited | None:
    """The unnamed cards on top of ``turned``. A forgotten card is asked for once it is on top."""
    count = next((at for at, card in enumerate(turned[::-1]) if card), len(turned))
    if drawn is None:
        drawn = count if count <= draw else 0
    count = min(count, max(drawn, 1))
    if count > 1:
        question = f"Which {count} cards did you draw? Start with the lowest and end with the top."
        return Awaited(None, count, question)
    return Awaited(None, 1, "Which card is on top of the turned-over pile?") if count else None
