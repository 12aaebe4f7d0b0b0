"""Numbered deals: the same cards as PySolFC gives for the same number."""

import operator
from collections.abc import Sequence

from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as Dealer
from pysol_cards.random_base import RandomBase

from tutor.rules.cards import Card, read_card
from tutor.rules.options import Rules
from tutor.rules.position import Column, Position
from tutor.system.errors import DealError

#: PySolFC's deal numbers have at most twenty digits.
LAST_DEAL = 10**20 - 1


def deal_number(number: int) -> int:
    """``number`` as a plain int, or an error if no deal has it."""
    try:
        if not isinstance(number, bool) and 1 <= operator.index(number) <= LAST_DEAL:
            return operator.index(number)
    except TypeError:
        pass
    raise DealError(
        f"A deal number is a whole number from 1 up, of at most 20 digits, not {number!r:.40}."
    )


def numbered_deal(number: int, rules: Rules) -> Position:
    """The opening position of deal ``number``."""
    dealer = Dealer("klondike", deal_number(number), RandomBase.DEALS_PYSOLFC)
    talon, *columns = (
        [card for word in line.split() if (card := read_card(word.strip("<>")))]
        for line in dealer.calc_layout_string(CardRenderer(True)).strip().splitlines()
    )
    return opening(columns, talon, rules)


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
