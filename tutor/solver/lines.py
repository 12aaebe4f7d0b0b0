"""From the search's plan to ordinary moves, draws and shifts included."""

from __future__ import annotations

from collections.abc import Iterator

from tutor.rules import DRAW, Card, Move, Position
from tutor.rules.cards import PARENTS
from tutor.solver.encoding import BIT, CARD_AT, COLUMN, HOME, SECOND_PARENT, Ints, cards_in


def winning_line(position: Position, plan: Ints) -> tuple[Move, ...]:
    line: list[Move] = []

    def play(card: Card, where: int) -> None:
        nonlocal position
        for move in list(_moves_for(position, card, where)):
            assert move in position.legal_moves()
            line.append(move)
            position = position.after(move)

    for action, helpers in plan.tolist():
        card, where = CARD_AT[action >> 2], action & 3
        for helper in reversed(cards_in(helpers)):
            play(helper, COLUMN)
        if where == HOME:
            for rank in range(position.home[card.suit] + 1, card.rank):
                play(Card(rank, card.suit), HOME)
        play(card, where)
    for card in CARD_AT:
        if not position.is_home(card):
            play(card, HOME)
    return tuple(line)


def _moves_for(position: Position, card: Card, where: int) -> Iterator[Move]:
    """The ordinary moves that take ``card`` there: draws or a shift first, if it needs them."""
    source = position.column_of(card)
    if source is None and not position.is_home(card):
        yield from [DRAW] * position.draws_to_reach()[card]
    if where == HOME:
        if source and source.last != card:
            run = source.face_up[source.face_up.index(card) + 1]
            yield Move(run, _column_ending_in(position, (card.twin,)))
        yield Move(card)
        return
    parents = PARENTS[card]
    if not position.rules.split_runs:
        parents = tuple(p for p in parents if BIT[p] & 1 == (where == SECOND_PARENT))
    yield Move(card, _column_ending_in(position, parents or (None,)))


def _column_ending_in(position: Position, cards: tuple[Card | None, ...]) -> int:
    return next(column.number for column in position.columns if column.last in cards)
