"""From a packed plan to the ordinary moves of a game, draws included."""

from __future__ import annotations

from collections.abc import Iterator

from tutor.engine.cardsets import BIT, CARD_AT
from tutor.engine.plans.encoding import CARD_BITS, COLUMN, OTHER_COLUMN
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import KING


def moves_of(view: View, packed: tuple[int, ...], tidy: bool) -> Iterator[Move]:
    """The moves that carry a plan out. With ``tidy``, safe cards go home as they come up."""
    waiting = list(packed)
    while not any(column.turning for column in view.columns):
        waiting = [move for move in waiting if not _is_done(view, move)]
        move = safe_move(view) if tidy else None
        if move is None and waiting:
            move = _towards(view, waiting[0])
            if move and move.card == CARD_AT[waiting[0] & CARD_BITS]:
                del waiting[0]
        if move is None:
            return
        yield move
        view = view.after(move)


def _is_done(view: View, packed: int) -> bool:
    """Whether the move's card has gone home by itself. One that is not safe may be taken back."""
    card = CARD_AT[packed & CARD_BITS]
    return view.is_home(card) and view.is_safe(card)


def safe_move(view: View) -> Move | None:
    """A safe card that can go home now. In draw 3 the pile is left alone: it would shift."""
    cards = [column.last for column in view.columns]
    if view.rules.draw == 1:
        cards.append(view.top)
    for card in cards:
        if card and view.is_next_home(card) and view.is_safe(card):
            return Move(card)
    return None


def _towards(view: View, packed: int) -> Move | None:
    """The packed move itself, or the draw or the split that has to come before it."""
    card = CARD_AT[packed & CARD_BITS]
    column = view.column_of(card)
    if column is None and card != view.top and not view.is_home(card):
        return DRAW if card in view.draws_to_reach() else None
    if packed >= COLUMN:
        return onto_column(view, card, packed)
    if column is not None and column.last != card:
        return onto_column(view, column.face_up[column.face_up.index(card) + 1])
    return Move(card) if view.is_next_home(card) else None


def onto_column(view: View, card: Card, packed: int = COLUMN) -> Move | None:
    """The move of ``card`` to a column that takes it, if there is one."""
    if card.rank == KING:
        return next((Move(card, column.number) for column in view.columns if column.empty), None)
    ends = {c.last: c.number for c in view.columns if c.last and card.fits_on(c.last)}
    if len(ends) < 2:
        return next((Move(card, number) for number in ends.values()), None)
    if view.rules.split_runs:
        # Covering the card that goes home later saves a split.
        return Move(card, ends[min(ends, key=lambda end: view.home[end.suit])])
    return Move(card, ends[CARD_AT[BIT[card] + 4 ^ (packed >= OTHER_COLUMN)]])
