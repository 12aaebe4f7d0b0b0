"""The card of a real deck that has to be named next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tutor.rules.position import Layout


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


def awaited_in(position: Layout) -> Awaited | None:
    """What has to be named next, if anything."""
    for column in position.columns:
        if column.turning:
            return Awaited(column.number, 1, f"Which card turned up in column {column.number}?")
    count = position.turned.count(None)
    if count > 1:
        question = f"Which {count} cards did you draw? Start with the lowest and end with the top."
        return Awaited(None, count, question)
    if count and position.top:
        return Awaited(None, 1, "Which card is the ?? in the turned-over pile?")
    return Awaited(None, 1, "Which card is on top of the turned-over pile?") if count else None
