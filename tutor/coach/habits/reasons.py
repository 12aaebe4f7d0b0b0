"""Reasons for and against a move. Each is a named value with its cards; words come last."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from tutor.coach.habits.planner import Plan
from tutor.rules import Card, TutorError, View
from tutor.rules.cards import ACE, CHILDREN, join_words, name_cards
from tutor.rules.reach import Line
from tutor.words.grammar import count, kind_of, lower, printable, sentence
from tutor.words.html import reason_list
from tutor.words.lines import Leg, cards_of, legs, tell


class Reason:
    """What a habit says about a move: ``Reason("Frees an ace.", weight=2)``.

    A weight above 0 speaks for the move, one below 0 against it, and a move's weights add up.
    For scale, a safe card home weighs 9, turning a hidden card 6, and preparing to turn one 4.
    """

    #: "hidden", "home", "empty", "step", or the name of a learner's own habit.
    habit = ""
    weight: float = 0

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
    def precedence(self) -> tuple[int, ...]:
        """Settles a tie between moves of equal weight. Higher goes first."""
        return ()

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


@dataclass(frozen=True)
class Prepares(Named):
    """The move is the first of a plan. A move follows one plan, so only its best one counts."""

    view: View = dataclasses.field(repr=False)
    plan: Plan

    @property
    def line(self) -> Line:
        return self.plan.line(self.view)

    @property
    def legs(self) -> list[Leg]:
        return list(legs(self.view, self.line))

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(self.legs)

    @property
    def precedence(self) -> tuple[int, ...]:
        return -self.plan.cost, -len(self.plan.moves)

    @property
    def rest(self) -> str:
        return self.told(self.legs)

    def told(self, plan: list[Leg]) -> str:
        """A plan in words, without the move that the reason stands beside."""
        first, *others = plan
        if self.line[0].is_draw and not first.draws:
            return f"later, {tell(plan)}"
        if first.draws or not others:
            return tell(plan)
        if len(others) == 1 and not others[0].draws:
            return f"then {others[0].outcome}"
        return f"next, {tell(others)}"


# Habit 1: turn hidden cards first.


@dataclass(frozen=True)
class TurnsHiddenCard(Named):
    card: Card
    column: int
    hidden: int
    #: The column with most hidden cards among the others where one can be turned now.
    rival: int | None = None
    rival_hidden: int = 0
    habit = "hidden"
    weight = 6

    @property
    def precedence(self) -> tuple[int, ...]:
        return (self.hidden,)

    @property
    def text(self) -> str:
        turns = f"Turns {'the last' if self.hidden == 1 else 'a'} hidden card in column"
        if self.rival is None or self.rival_hidden == self.hidden:
            return f"{turns} {self.column}."
        if self.hidden > self.rival_hidden:
            return f"{turns} {self.column}, the deepest you can reach."
        return f"{turns} {self.column}, but column {self.rival} hides more."


@dataclass(frozen=True)
class PreparesTurn(Prepares):
    column: int
    habit = "hidden"
    weight = 4

    @property
    def precedence(self) -> tuple[int, ...]:
        return -self.plan.cost, self.view.columns[self.column - 1].hidden, -len(self.plan.moves)

    @property
    def text(self) -> str:
        return sentence(self.rest)


@dataclass(frozen=True)
class LooksInPile(Named):
    unseen: int
    #: One card of each kind that a run with hidden cards under it could move onto.
    wanted: tuple[Card, ...]
    habit = "hidden"
    weight = 2

    @property
    def cards(self) -> tuple[Card, ...]:
        return ()

    @property
    def text(self) -> str:
        looks = f"The draw pile holds {count(self.unseen, 'card')} that you have not seen."
        if not self.wanted:
            return looks
        kinds = join_words((f"a {kind_of(card)}" for card in self.wanted), "or")
        return f"{looks} Look for {kinds}: it would let a hidden card turn."


@dataclass(frozen=True)
class CanWait(Named):
    card: Card
    comes_round: bool
    habit = "hidden"
    weight = -2

    @property
    def text(self) -> str:
        idle = f"The {self.card.name} fits, but it frees no hidden card yet."
        return f"{idle} Left in the pile, it comes round again." if self.comes_round else idle


@dataclass(frozen=True)
class FewTripsLeft(Named):
    card: Card
    trips: int
    habit = "hidden"
    weight = 4.5

    @property
    def text(self) -> str:
        if not self.trips:
            return f"This is the last trip, so play the {self.card.name} while you can."
        left = count(self.trips, "more trip")
        return f"With only {left}, play the {self.card.name} while you can."


# Habit 2: do not rush cards home.


@dataclass(frozen=True)
class SafeHome(Named):
    card: Card
    habit = "home"
    weight = 9

    @property
    def text(self) -> str:
        if self.card.rank == ACE:
            return f"The {self.card.name} is safe at home: no card can lie on an ace."
        if self.card.rank == 2:
            return (
                f"The {self.card.name} is safe at home: only an ace fits on it, and aces go home."
            )
        lower = kind_of(CHILDREN[self.card][0])
        return f"Both {lower}s are home, so no card needs this {self.card.name}."


@dataclass(frozen=True)
class NothingLeftToLose(SafeHome):
    weight = 8

    @property
    def text(self) -> str:
        return f"Every card is within reach now, so the {self.card.name} is no longer needed."


@dataclass(frozen=True)
class UnsafeHome(Named):
    card: Card
    needing: tuple[Card, ...]
    habit = "home"
    weight = -1

    @property
    def text(self) -> str:
        verb = "is" if len(self.needing) == 1 else "are"
        who = name_cards(self.needing)
        return sentence(f"{who} {verb} not home and may still need this {self.card.name}")


@dataclass(frozen=True)
class FreesSafeCard(Prepares):
    card: Card
    habit = "home"
    weight = 1

    @property
    def text(self) -> str:
        return sentence(f"{self.rest}, where it is safe")


# Habit 3: think before emptying a column.


@dataclass(frozen=True)
class EmptiesForKing(Named):
    column: int
    king: Card
    #: The column that the king leads, or None for a king in the pile.
    king_column: int | None
    habit = "empty"
    weight = 1

    @property
    def text(self) -> str:
        where = f"in column {self.king_column}" if self.king_column else "in the pile"
        return f"Empties column {self.column} for the {self.king.name}, which is waiting {where}."


@dataclass(frozen=True)
class EmptiesForNothing(Named):
    column: int
    #: A column that is empty already, when that is why no king is waiting.
    space: int | None
    habit = "empty"
    weight = -2

    @property
    def text(self) -> str:
        if self.space:
            return f"Empties column {self.column}, though column {self.space} is empty already."
        return f"Empties column {self.column}, but no king is waiting to fill it."


@dataclass(frozen=True)
class RightKing(Named):
    king: Card
    hidden: int
    other: Card
    habit = "empty"
    weight = 0

    @property
    def text(self) -> str:
        return (
            f"The {self.king.name} has {count(self.hidden, 'hidden card')} under it, "
            f"so it needs the space more than the {self.other.name} from the pile."
        )


@dataclass(frozen=True)
class WrongKing(Named):
    king: Card
    other: Card
    column: int
    habit = "empty"
    weight = -4

    @property
    def text(self) -> str:
        return (
            f"Takes the only space from the {self.other.name}, "
            f"which would turn a hidden card in column {self.column}."
        )


# Habit 4: keep red and black in step.


@dataclass(frozen=True)
class CatchesUp(Named):
    card: Card
    behind: int
    habit = "step"
    weight = 1

    @property
    def text(self) -> str:
        return f"{_lag(self.card, self.behind)}, and the {self.card.name} narrows the gap."


@dataclass(frozen=True)
class FreesLaggingCard(Prepares):
    card: Card
    behind: int
    habit = "step"
    weight = 1

    @property
    def text(self) -> str:
        return f"{sentence(self.rest)} {_lag(self.card, self.behind)}."


def _lag(card: Card, behind: int) -> str:
    return f"{card.colour.capitalize()} is {behind} cards behind at home"


def both_sides(reasons: Sequence[Reason]) -> str:
    """The reasons as prose, with "But" where they turn from for to against."""
    parts, in_favour = [], False
    for reason in reasons:
        text = reason.text if reason.text.rstrip()[-1] in ".!?" else f"{reason.text}."
        if reason.weight < 0 and in_favour and isinstance(reason, Named):
            text = f"But {lower(text) if text.startswith('The ') else 'it ' + lower(text)}"
        in_favour = reason.weight > 0 or (in_favour and reason.weight == 0)
        parts.append(text)
    return " ".join(parts)
