"""Numbered deals: the same cards as PySolFC, or Green Felt, gives for the same number."""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.deal_game import Game as Dealer
from pysol_cards.random import MTRandom
from pysol_cards.random_base import RandomBase

from tutor.rules.cards import DECK, Card, read_card
from tutor.rules.options import Rules
from tutor.rules.position import Column, Position
from tutor.system.errors import DealError, shown

T = TypeVar("T")

COLUMNS = 7
#: PySolFC's deal numbers have at most twenty digits.
LAST_DEAL = 10**20 - 1
#: PySolFC changes to the Mersenne Twister at this deal, and ``pysol_cards`` only after it.
_FIRST_TWISTED = 32000

_GREEN_FELT = re.compile(
    r"(?:https?://)?(?:www\.)?green[ _-]?felt(?:\.net/klondike3?\?| )?(?:game)?[ :=#]*"
    r"([0-9][0-9, ]*)",
    re.IGNORECASE,
)
_GREEN_FELT_MODULUS = 2**31 - 1
_LAST_GREEN_FELT = 2**32 - 1
_LONGEST_NAME = 200


def deal_number(number: Any) -> int:
    """``number`` as a plain int, or an error if no deal has it."""
    try:
        if not isinstance(number, bool) and 1 <= operator.index(number) <= LAST_DEAL:
            return operator.index(number)
    except TypeError:
        pass
    raise DealError(
        f"A deal number is a whole number from 1 up, of at most 20 digits, not {shown(number)}."
    )


def typed_deal(text: str) -> int | str:
    """What ``Game.deal`` takes for ``7``, ``#1,234`` or ``greenfelt 4``, as someone typed it."""
    if (game := green_felt_number(text)) is not None:
        return f"greenfelt {game}"
    digits = re.sub("[, ]", "", text.strip().removeprefix("#"))
    if not digits.isdecimal() or len(digits) > len(str(LAST_DEAL)):
        raise DealError(
            "A deal's number is a whole number of up to 20 digits, such as 7. "
            'For a game from Green Felt, write "greenfelt 4".'
        )
    return deal_number(int(digits))


def green_felt_number(name: object) -> int | None:
    """The 4 of ``greenfelt 4``. None if ``name`` is not of that form."""
    if not isinstance(name, str) or len(name) > _LONGEST_NAME:
        return None
    match = _GREEN_FELT.fullmatch(" ".join(name.split()))
    if match is None:
        return None
    number = int(re.sub("[, ]", "", match[1]))
    if not 1 <= number <= _LAST_GREEN_FELT:
        raise DealError(f"Green Felt's games go from 1 to {_LAST_GREEN_FELT:,}.")
    return number


def green_felt_deal(number: int, rules: Rules) -> Position:
    """The opening position of Green Felt's game ``number``."""
    deck, seed = list(DECK), number
    for place in [*range(len(deck))] * 7:
        seed = seed * 16807 % _GREEN_FELT_MODULUS
        other = seed % len(deck)
        deck[place], deck[other] = deck[other], deck[place]
    return opening(*dealt_in_rows(deck[::-1]), rules)


def dealt_in_rows(deck: Sequence[T]) -> tuple[list[list[T]], list[T]]:
    """The columns and the draw pile that ``deck`` makes when it is dealt row by row."""
    columns: list[list[T]] = [[] for _ in range(COLUMNS)]
    rest = iter(deck)
    for first in range(COLUMNS):
        for column in columns[first:]:
            column.append(next(rest))
    return columns, list(rest)


class _TwistingDealer(Dealer):  # type: ignore[misc]
    def deal(self) -> None:
        self.new_cards(MTRandom(self.game_num).shuffle(createCards(1))[::-1])


def numbered_deal(number: int, rules: Rules) -> Position:
    """The opening position of deal ``number``."""
    return _dealt(number, rules, twisted=deal_number(number) >= _FIRST_TWISTED)


def deal_in_version_1(number: int, rules: Rules) -> Position:
    """What ``number`` means in a puzzle or annotated deal of version 1. Only 32000 differs."""
    return _dealt(number, rules, twisted=False)


def names_deal(number: int | None, start: Position) -> bool:
    """Whether ``number`` alone gives the cards of ``start``. If not, write out the layout."""
    return number is not None and numbered_deal(number, start.rules) == start


def _dealt(number: int, rules: Rules, *, twisted: bool) -> Position:
    talon, *columns = _piles(deal_number(number), twisted)
    return opening(columns, talon, rules)


@lru_cache(maxsize=1024)
def _piles(number: int, twisted: bool) -> tuple[tuple[Card, ...], ...]:
    kind = _TwistingDealer if twisted else Dealer
    dealer = kind("klondike", number, RandomBase.DEALS_PYSOLFC)
    return tuple(
        tuple(card for word in line.split() if (card := read_card(word.strip("<>"))))
        for line in dealer.calc_layout_string(CardRenderer(True)).strip().splitlines()
    )


def opening(columns: Sequence[Sequence[Card]], draw_pile: Sequence[Card], rules: Rules) -> Position:
    """A fresh deal, with only the last card of each column face up."""
    return Position(
        tuple(
            Column(number, tuple(cards[:-1]), (cards[-1],))
            for number, cards in enumerate(columns, 1)
        ),
        tuple(draw_pile),
        rules=rules,
    )
