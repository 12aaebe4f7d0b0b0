"""Reasons for and against a move. Each is a named value with its cards; words come last."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, ClassVar

from tutor.coach.habits.names import Mistake
from tutor.coach.habits.plan import Plan
from tutor.rules import Card, TutorError
from tutor.words.grammar import lower, printable
from tutor.words.html import reason_list
from tutor.words.lines import cards_of
from tutor.words.plans import aim_of, drawing_to, short_aim_of


class Reason:
    """What a habit says about a move: ``Reason("Frees an ace.", weight=2)``.

    A weight above 0 speaks for the move, one below 0 against it, and a move's weights add up.
    For scale, a safe card home weighs 9, turning a hidden card 6, and preparing to turn one 4.
    """

    #: The key of one of the tutor's habits, or the name of a learner's own habit.
    habit = ""
    weight: float = 0
    #: Whether it says that the move prepares nothing, and so gives way to a deeper plan.
    idle: ClassVar[bool] = False
    #: Whether it says that the move leaves the table no better than it was.
    pointless: ClassVar[bool] = False
    #: Whether it is all the reason that a move needs, whatever plan follows.
    enough: ClassVar[bool] = False
    #: Whether it gives the move a use, so that it is not said to have none.
    excuses: ClassVar[bool] = False
    #: Whether it is a warning, though it does not weigh against the move.
    caveat: ClassVar[bool] = False
    #: The mistake that a costly move with this reason is an example of.
    mistake: ClassVar[Mistake | None] = None
    #: The first step of a hint that this reason leads, where its plan does not say it.
    idea: ClassVar[str | None] = None

    def __init__(self, text: str, weight: float = 1, cards: Iterable[Card] = ()) -> None:
        if not isinstance(text, str) or not printable(text).strip():
            raise TutorError(f"A reason needs some words, not {text!r:.40}.")
        if not isinstance(weight, Real) or not math.isfinite(weight):
            raise TutorError(f"A reason's weight must be a number, not {weight!r:.40}.")
        # A Card is a tuple itself, so one on its own needs wrapping.
        several = isinstance(cards, Iterable) and not isinstance(cards, Card)
        self._cards: tuple[Any, ...] = tuple(cards) if several else (cards,)
        self._text: str = printable(text)
        self.weight = weight
        if not all(isinstance(card, Card) for card in self._cards):
            raise TutorError(f"A reason's cards must be cards like move.card, not {cards!r:.40}.")

    @property
    def text(self) -> str:
        return self._text

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the reason is about."""
        return self._cards

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def against(self) -> bool:
        return self.weight < 0 or self.caveat

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Reason({self.text!r}, weight={self.weight:g})"

    def _repr_html_(self) -> str:
        return reason_list([self])


class Named(Reason):
    """One of the tutor's own reasons. Its fields are the facts that its words rest on."""

    def __init__(self) -> None:
        """It is given no words: they are made from the facts, and only when asked for."""

    @property
    def cards(self) -> tuple[Card, ...]:
        values = (getattr(self, field.name) for field in dataclasses.fields(self))  # type: ignore[arg-type]
        groups = (value if type(value) is tuple else (value,) for value in values)
        return tuple(card for group in groups for card in group if isinstance(card, Card))


class Prepares(Named):
    """The move is the first of a plan."""

    plan: Plan
    idle = True

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(self.plan.needed)

    @property
    def aim(self) -> str:
        """What the plan is for, and how that leads back to its first card move."""
        return aim_of(self.plan.view, self.plan.needed)

    @property
    def short_aim(self) -> str:
        return short_aim_of(self.plan.view, self.plan.needed)

    @property
    def drawing(self) -> str:
        """Where the move is a draw, the card to draw to and what to do with it."""
        if not self.plan.move.is_draw or not self.plan.legs:
            return ""
        first = self.plan.essential[0]
        as_played = next(leg for leg in self.plan.legs if leg.card == first.card)
        if first.draws and as_played.onto != first.onto:
            return f"Draw until the {first.card.name} shows."  # Its place changes on the way.
        return drawing_to(
            as_played._replace(draws=first.draws) if first.draws else self.plan.legs[0]
        )

    @property
    def aside(self) -> str:
        return ""

    @property
    def short_aside(self) -> str:
        return ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.aim, self.drawing, self.aside)))


def both_sides(reasons: Sequence[Reason], in_favour: bool = False) -> str:
    """The reasons as prose, with "But" where they turn from for to against."""
    parts = []
    for reason in reasons:
        text = reason.text if reason.text.rstrip()[-1] in ".!?" else f"{reason.text}."
        if reason.against and in_favour and isinstance(reason, Named):
            text = f"But {lower(text)}"
        in_favour = reason.weight > 0 or (in_favour and not reason.against)
        parts.append(text)
    return " ".join(parts)
