"""A position that somebody is entering: any edit is allowed, and its problems are listed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from tutor.rules.cards import DECK, KING, SUITS, Card, join_words
from tutor.rules.deals import COLUMNS
from tutor.rules.formats.draft import PILE_CARDS, count_cards
from tutor.rules.options import PRACTICE, Rules
from tutor.rules.position import Column, Layout, Pile, Position
from tutor.rules.real_cards import read_cards
from tutor.system.errors import TutorError, shown

HOME, TURNED, DRAW_PILE = "home", "turned", "draw"
COLUMN_PILES = tuple(str(number) for number in range(1, COLUMNS + 1))
#: In the order that they are typed.
PILES = (*COLUMN_PILES, HOME, TURNED, DRAW_PILE)
LAST_TRIP = 99

_NAMES = {HOME: "the home piles", TURNED: "the turned-over pile", DRAW_PILE: "the draw pile"}
#: One card, as files write it or as it is quickest to type.
_UNKNOWN = re.compile(r"(?<!\?)\?\?(?!\?)|\?")
_LONGEST_LINE = 300


class Problem(NamedTuple):
    """Why a setup is no position yet: something ``impossible``, or else something missing."""

    text: str
    piles: tuple[str, ...] = ()
    impossible: bool = False


def _as_dealt() -> dict[str, Pile]:
    return dict.fromkeys(PILES, ()) | {pile: (None,) * (int(pile) - 1) for pile in COLUMN_PILES}


@dataclass(frozen=True)
class Setup:
    """Each pile lists its cards as a Layout does, with None for an unknown one.

    ``home`` lists each suit's top card. The draw pile ends with every card that is nowhere else,
    so nobody has to count it.
    """

    piles: Mapping[str, Pile] = field(default_factory=_as_dealt)
    trip: int = 1
    rules: Rules = PRACTICE

    @classmethod
    def of(cls, layout: Layout) -> Setup:
        """What can be seen of ``layout``, or is remembered of its pile."""
        piles: dict[str, Pile] = {
            str(column.number): (None,) * column.hidden + column.face_up
            for column in layout.columns
        }
        piles[HOME] = tuple(Card(rank, suit) for suit, rank in enumerate(layout.home) if rank)
        known = max((at for at, card in enumerate(layout.draw_pile, 1) if card), default=0)
        piles |= {TURNED: layout.turned, DRAW_PILE: layout.draw_pile[:known]}
        return cls(piles, min(layout.trip, LAST_TRIP), layout.rules)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Setup:
        setup = cls(rules=Rules(**data["rules"]))
        for pile in PILES:
            setup = setup.with_typed(pile, data["piles"][pile])
        return setup.with_trip(data["trip"])

    def to_data(self) -> dict[str, Any]:
        piles = {pile: " ".join(str(card or "??") for card in self.piles[pile]) for pile in PILES}
        return {"piles": piles, "trip": self.trip, "rules": asdict(self.rules)}

    @property
    def home(self) -> tuple[int, ...]:
        tops = {card.suit: card.rank for card in self.cards_in(HOME)}
        return tuple(tops.get(suit, 0) for suit in SUITS)

    @property
    def draw_count(self) -> int:
        """How many cards the other piles leave for the draw pile. Below 0 if they have too many."""
        listed = sum(len(self.piles[pile]) for pile in (*COLUMN_PILES, TURNED))
        return len(DECK) - sum(self.home) - listed

    def cards_in(self, pile: str) -> tuple[Card, ...]:
        return tuple(card for card in self.piles[pile] if card)

    def unknown_in(self, pile: str) -> int:
        return self.piles[pile].count(None)

    def pile_of(self, card: Card) -> str | None:
        if card.rank <= self.home[card.suit]:
            return HOME
        return next((pile for pile in PILES if card in self.piles[pile]), None)

    def with_card(self, pile: str, card: Card | None) -> Setup:
        """With ``card`` last in ``pile`` and nowhere else. In a column, None is a hidden card."""
        if card is None:
            if pile in (TURNED, DRAW_PILE):
                return self._with(pile, (*self.piles[pile], None))
            return self.with_unknown(pile, self.unknown_in(pile) + 1)
        if pile == HOME:
            return self._with_home(card)
        setup = self.without(card)
        # Nobody knows a card of the draw pile on their first trip.
        if pile == DRAW_PILE and self.rules.trips != 1 and not self.cards_in(pile):
            setup = setup.with_trip(max(self.trip, 2))
        return setup._with(pile, (*setup.piles[pile], card))

    def without(self, card: Card) -> Setup:
        """A card that leaves a home pile takes those on it along."""
        pile = self.pile_of(card)
        if pile is None:
            return self
        if pile != HOME:
            return self._with(pile, tuple(each for each in self.piles[pile] if each != card))
        others = tuple(top for top in self.cards_in(HOME) if top.suit != card.suit)
        under = (Card(card.rank - 1, card.suit),) if card.rank > 1 else ()
        return self._with(HOME, others + under)

    def with_unknown(self, pile: str, count: int) -> Setup:
        """With ``count`` unknown cards in ``pile``, put in or taken out before its known ones."""
        if pile == HOME:
            raise TutorError("A home pile lies face up. Give its top card.")
        if pile in COLUMN_PILES and not 0 <= count < int(pile):
            raise TutorError(f"Column {pile} is dealt {int(pile) - 1} hidden, and never has more.")
        if not 0 <= count <= PILE_CARDS:
            raise TutorError(f"The pile has from 0 to {PILE_CARDS} cards.")
        cards = [*(None,) * (count - self.unknown_in(pile)), *self.piles[pile]]
        while cards.count(None) > count:
            cards.remove(None)
        return self._with(pile, tuple(cards))

    def with_typed(self, pile: str, text: str) -> Setup:
        """With ``pile`` as ``?? ?? 8S 7H`` lists it. A ``-`` at the start stands for no card."""
        if len(text) > _LONGEST_LINE:
            raise TutorError(f"That is longer than the limit of {_LONGEST_LINE} characters.")
        setup = self._with(pile, ())
        for at, part in enumerate(_UNKNOWN.split(text.strip().removeprefix("-"))):
            if at and pile in COLUMN_PILES and setup.cards_in(pile):
                raise TutorError("A hidden card cannot lie on a face-up one. Type those first.")
            setup = setup.with_card(pile, None) if at else setup
            for card in read_cards(part.strip()) if part.strip(" ,;") else ():
                if card in setup.piles[pile]:
                    raise TutorError(f"The {card.name} is typed twice.")
                setup = setup.with_card(pile, card)
        return setup

    def with_trip(self, trip: int) -> Setup:
        if type(trip) is not int or not 1 <= trip <= LAST_TRIP:
            raise TutorError(f"The trip is a number from 1 to {LAST_TRIP}, not {shown(trip)}.")
        return replace(self, trip=trip)

    def problems(self) -> list[Problem]:
        """What is impossible, and then what is missing."""
        return [*self._misfits(), *self._excess(), *self._missing()]

    def position(self) -> Position:
        """The position, whose unknown cards are asked for as they turn."""
        if problems := self.problems():
            raise TutorError(problems[0].text)
        columns = tuple(
            Column(int(pile), (None,) * self.unknown_in(pile), self.cards_in(pile))
            for pile in COLUMN_PILES
        )
        draw_pile = (self.piles[DRAW_PILE] + (None,) * PILE_CARDS)[: self.draw_count]
        return Position(columns, draw_pile, self.piles[TURNED], self.home, self.trip, self.rules)

    def _with(self, pile: str, cards: Pile) -> Setup:
        most = KING + int(pile) - 1 if pile in COLUMN_PILES else PILE_CARDS
        if len(cards) > most:
            raise TutorError(f"There is no room for more than {most} cards in {pile_name(pile)}.")
        return replace(self, piles={**self.piles, pile: cards})

    def _with_home(self, top: Card) -> Setup:
        setup = self
        for rank in range(1, top.rank + 1):
            setup = setup.without(Card(rank, top.suit))
        return setup._with(HOME, (*setup.piles[HOME], top))

    def _misfits(self) -> Iterator[Problem]:
        for pile in COLUMN_PILES:
            for under, over in pairwise(self.cards_in(pile)):
                if not over.fits_on(under):
                    text = f"The {over.name} cannot lie on the {under.name} in column {pile}."
                    yield Problem(text, (pile,), impossible=True)

    def _excess(self) -> Iterator[Problem]:
        if (over := len(self.cards_in(DRAW_PILE)) + self._gaps() - self.draw_count) > 0:
            text = (
                f"That is {count_cards(over)} more than a deck has. Count the unknown ones again."
            )
            yield Problem(text, impossible=True)
        if self.rules.trips is not None and self.trip > self.rules.trips:
            text = f"This is trip {self.trip}, but the rules allow only {self.rules.trips}."
            yield Problem(text, (DRAW_PILE,), impossible=True)

    def _gaps(self) -> int:
        """The unknown cards of the draw pile that come before a known one."""
        cards = self.piles[DRAW_PILE]
        last = max((at for at, card in enumerate(cards) if card), default=0)
        return cards[:last].count(None)

    def _missing(self) -> Iterator[Problem]:
        bare = tuple(pile for pile in COLUMN_PILES if self.piles[pile][-1:] == (None,))
        if bare:
            which = f"Columns {join_words(bare)} need" if bare[1:] else f"Column {bare[0]} needs"
            yield Problem(f"{which} a face-up card.", bare)
        if self.piles[TURNED][-1:] == (None,):
            yield Problem("The turned-over pile needs its top card.", (TURNED,))
        if (short := self.draw_count + len(self.piles[TURNED]) - PILE_CARDS) > len(bare):
            yield Problem(
                f"The columns and home piles are {count_cards(short)} short, since the pile "
                f"never has more than {PILE_CARDS}."
            )


def pile_name(pile: str) -> str:
    return _NAMES.get(pile, f"column {pile}")
