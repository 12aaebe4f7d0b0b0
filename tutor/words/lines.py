"""A line of moves told as a plan: "Draw until the 9♥ shows and put it on the 10♠; then …"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeVar

from tutor.rules import Card, Layout, Move, View

AnyLayout = TypeVar("AnyLayout", bound=Layout)

#: Beyond this many card moves, the middle of a plan is counted and not told.
_MOST_TOLD = 5


class Leg(NamedTuple):
    """A card move, the table that it is played on, and how many draws lead up to it."""

    view: View
    move: Move
    card: Card
    draws: int

    @property
    def what(self) -> tuple[Card, bool]:
        """The card, and whether it goes home: the same for this step in any order of a plan."""
        return self.card, self.move.is_home

    @property
    def turns(self) -> int | None:
        """The column in which this move turns a hidden card."""
        column = self.view.column_uncovered_by(self.move)
        return column.number if column and column.face_down else None

    @property
    def onto(self) -> Card | None:
        return self.view.columns[self.move.column - 1].last if self.move.column else None

    @property
    def place(self) -> str:
        """``home``, ``onto the 8♠`` or ``into column 3``."""
        if self.move.is_home:
            return "home"
        return f"onto the {self.onto.name}" if self.onto else f"into column {self.move.column}"

    @property
    def order(self) -> str:
        """``draw until the 9♥ shows and put it on the 10♠``."""
        name, place = self.card.name, self.place.replace("onto", "on")
        if self.draws:
            verb = "send" if self.move.is_home else "put"
            return f"draw until the {name} shows and {verb} it {place}"
        if self.move.is_home:
            return f"send the {name} home"
        if self.view.is_home(self.card):
            return f"take the {name} back {self.place}"
        if self.card == self.view.top:
            return f"put the {name} {place}"
        return f"move the {name} {self.place}"

    @property
    def outcome(self) -> str:
        """``the 8♣ can move and turn a card in column 7``."""
        action = "go home" if self.move.is_home else f"move {self.place}"
        gain = f" and turn a card in column {self.turns}" if self.turns else ""
        return f"the {self.card.name} can {action}{gain}"


def played(start: AnyLayout, line: Iterable[Move]) -> AnyLayout:
    return reduce(type(start).after, line, start)


def legs(view: View, line: Iterable[Move]) -> Iterator[Leg]:
    """The card moves of a legal line. Each draw counts towards the next pile card, if any."""
    draws = 0
    for move in line:
        if move.card is None:
            draws += 1
        elif move.card == view.top:
            yield Leg(view, move, move.card, draws)
            draws = 0
        else:
            yield Leg(view, move, move.card, 0)
        view = view.after(move)


def tell(plan: Sequence[Leg]) -> str:
    """The legs in order, as one sentence with no capital and no full stop."""
    *early, last = plan
    if not early:
        return last.order + (f" to turn a card in column {last.turns}" if last.turns else "")
    ending = last.order if last.draws else last.outcome
    if len(plan) > _MOST_TOLD:
        told = "; ".join(leg.order for leg in early[:2])
        return f"{told}; then, after {len(early) - 2} more card moves, {ending}"
    return f"{'; '.join(leg.order for leg in early)}; then {ending}"


def cards_of(plan: Iterable[Leg]) -> tuple[Card, ...]:
    """The cards that move, and those that they land on."""
    return tuple(dict.fromkeys(card for leg in plan for card in (leg.card, leg.onto) if card))
