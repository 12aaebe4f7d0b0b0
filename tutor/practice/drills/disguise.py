"""The same position with other suits and columns, so that it must be thought out again."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import replace

from tutor.rules import Card, Move, Position
from tutor.rules.cards import BLACK_SUITS, RED_SUITS
from tutor.rules.position import Column, Pile


def disguised(position: Position, move: Move, rng: random.Random) -> tuple[Position, Move]:
    """The colours swapped or not, each suit changed, and the columns shuffled."""
    suits = [*RED_SUITS, *BLACK_SUITS]
    reds, blacks = rng.sample(RED_SUITS, 2), rng.sample(BLACK_SUITS, 2)
    turned_round = [*reversed(RED_SUITS), *reversed(BLACK_SUITS)]
    new_suit = dict(zip(suits, rng.choice([blacks + reds, turned_round]), strict=True))

    def card(old: Card) -> Card:
        return Card(old.rank, new_suit[old.suit])

    def pile(old: Pile) -> Pile:
        return tuple(each and card(each) for each in old)

    order = _shuffled(position.columns, rng)
    columns = tuple(
        Column(number, pile(old.face_down), tuple(map(card, old.face_up)))
        for number, old in enumerate(order, 1)
    )
    home = dict(zip(map(new_suit.get, range(4)), position.home, strict=True))
    twin = replace(
        position,
        columns=columns,
        draw_pile=pile(position.draw_pile),
        turned=pile(position.turned),
        home=tuple(home[suit] for suit in range(4)),
    )
    target = move.column and order.index(position.columns[move.column - 1]) + 1
    return twin, Move(move.card and card(move.card), target)


def _shuffled(columns: Iterable[Column], rng: random.Random) -> list[Column]:
    """In an order that a deal could give: column n has fewer than n cards face down."""
    left = list(columns)
    order: list[Column] = []
    while left:
        could = [column for column in left if len(column.face_down) <= len(order)]
        order.append(rng.choice(could or left))
        left.remove(order[-1])
    return order


def completed(position: Position, rng: random.Random) -> Position:
    """``position`` with the real cards that nobody has named dealt out by chance."""
    unknown = position.unknown_cards()
    rng.shuffle(unknown)

    def pile(old: Pile) -> Pile:
        return tuple(card or unknown.pop() for card in old)

    columns = tuple(old._replace(face_down=pile(old.face_down)) for old in position.columns)
    return replace(
        position, columns=columns, draw_pile=pile(position.draw_pile), turned=pile(position.turned)
    )
