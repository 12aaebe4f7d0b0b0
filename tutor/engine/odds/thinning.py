"""In draw 1 a card left in the pile costs a draw on every trip. Some may as well go down."""

from __future__ import annotations

from functools import lru_cache

from tutor.engine.odds.estimates import judged_scene
from tutor.engine.odds.samples import wins
from tutor.rules import DECK, Card, Move, View
from tutor.rules.cards import KING

_SAMPLES = 192
#: The chance of winning that it may seem to give up. On fresh samples such moves lose nothing.
_ALLOWANCE = 0.003


@lru_cache(maxsize=256)
def thinning_move(view: View) -> Move | None:
    """The top pile card onto a column, if it leaves every rival a place and wins as often."""
    card = view.top
    if card is None or not view.rules.open_pile or not view.hidden:
        return None
    places = [move for move in view.legal_moves() if move.card == card and move.column]
    if len(places) <= _waiting_rivals(view, card):
        return None
    left, placed = (wins(judged_scene(v), 0, _SAMPLES) for v in (view, view.after(places[0])))
    return places[0] if placed.any() and (left - placed).mean() <= _ALLOWANCE else None


def _waiting_rivals(view: View, card: Card) -> int:
    """How many cards that fit where ``card`` does are unseen, or have yet to get off a column."""
    if card.rank == KING:
        rivals = {other for other in DECK if other.rank == KING}
        columns = [column for column in view.columns if column.hidden]
    else:
        rivals, columns = {card.twin}, list(view.columns)
    firsts = (first for column in columns for first in column.face_up[:1])
    return len(rivals.intersection([*view.unknown_cards(), *firsts]))
