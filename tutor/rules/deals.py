"""Numbered deals: the same cards as PySolFC, KPatience or Green Felt gives for the same number."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.deal_game import Game as Dealer
from pysol_cards.random import LCRandom31, MTRandom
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

_GREEN_FELT_MODULUS = 2**31 - 1
_LONGEST_NAME = 200
#: About as many digits as a seed of Microsoft Solitaire Collection has.
_MICROSOFT_DIGITS = range(60, 79)

_NAME = re.compile(
    r"(?:(?P<greenfelt>(?:https?://)?(?:www\.)?green[ _-]?felt(?:\.net/klondike3?\?)?)"
    r"|(?P<kpat>k ?pat(?:ience)?)|pysol ?(?:fc)?)?"
    r"(?: ?(?:deal|game|number|no\.))*[ :=#]*"
    r"(?P<digits>[0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)",
    re.IGNORECASE,
)


class Deal(NamedTuple):
    """The opening position that a name stands for. Only PySolFC's deals have a ``number``."""

    start: Position
    number: int | None
    #: Whose deal it is, if it is another program's.
    reading: str = ""


def deal_number(number: Any) -> int:
    """``number`` as a plain int, or an error if no deal has it."""
    try:
        if not isinstance(number, bool) and 1 <= operator.index(number) <= LAST_DEAL:
            return operator.index(number)
    except TypeError:
        pass
    if isinstance(number, int):
        check_not_microsofts(shown(number, _LONGEST_NAME))
    raise DealError(
        f"A deal number is a whole number from 1 up, of at most 20 digits, not {shown(number)}."
    )


def is_deal_name(text: str) -> bool:
    """Whether ``text`` has the form of a deal's number, and not of a deal's cards in digits."""
    name = _name(text)
    return name is not None and len(name["digits"]) < _MICROSOFT_DIGITS.start


def typed_deal(text: str) -> int | str:
    """``7`` for ``#7`` or ``deal 7``, and ``kpat 1234`` for ``KPatience 1,234``."""
    if (name := _name(text)) is None:
        raise DealError(
            "A deal's number is a whole number of up to 20 digits, such as 7. For another "
            'program\'s game, write "kpat 7" (KPatience) or "greenfelt 4" (Green Felt).'
        )
    number = int(re.sub("[, ]", "", name["digits"]))
    for word, program in _PROGRAMS.items():
        if name[word] and not 1 <= number <= program.last:
            raise DealError(f"{program.name}'s games go from 1 to {program.last:,}.")
        if name[word]:
            return f"{word} {number}"
    return deal_number(number)


def named_deal(name: Any, rules: Rules) -> Deal:
    """The deal with this number, or with a name that ``typed_deal`` reads."""
    if isinstance(name, str):
        name = typed_deal(name)
    if not isinstance(name, str):
        return Deal(numbered_deal(name, rules), deal_number(name))
    word, number = name.split()
    program = _PROGRAMS[word]
    start = opening(*dealt_in_rows(program.shuffle(int(number))), rules)
    return Deal(start, None, f"These are the cards of {program.name}'s game {number}.")


def deal_in_file(name: Any, rules: Rules, version: int) -> Deal:
    """The deal that a puzzle or an annotated deal names. In version 1, 32000 had other cards."""
    deal = named_deal(name, rules)
    if version == 1 and deal.number == _FIRST_TWISTED:
        return Deal(_dealt(deal.number, rules, twisted=False), None)
    return deal


def check_not_microsofts(digits: str) -> None:
    if len(digits) in _MICROSOFT_DIGITS:
        raise DealError(
            "This looks like a seed of Microsoft Solitaire Collection, whose shuffle is not "
            'public. Copy the cards that you see instead, with Options, "Play with real cards".'
        )


def _name(text: str) -> re.Match[str] | None:
    return _NAME.fullmatch(" ".join(text.split())) if len(text) <= _LONGEST_NAME else None


def _green_felt_deck(seed: int) -> list[Card]:
    deck = list(DECK)
    for place in [*range(len(deck))] * 7:
        seed = seed * 16807 % _GREEN_FELT_MODULUS
        other = seed % len(deck)
        deck[place], deck[other] = deck[other], deck[place]
    return deck[::-1]


def _kpat_deck(seed: int) -> list[Card]:
    """Microsoft FreeCell's shuffle, which starts from the four aces."""
    return list(LCRandom31(seed).shuffle(sorted(DECK))[::-1])


class _Program(NamedTuple):
    name: str
    last: int
    #: The deck for a game's number, to be dealt row by row.
    shuffle: Callable[[int], list[Card]]


_PROGRAMS = {
    "greenfelt": _Program("Green Felt", 2**32 - 1, _green_felt_deck),
    "kpat": _Program("KPatience", 2**31 - 1, _kpat_deck),
}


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
