"""What more than one habit notices on the table."""

from __future__ import annotations

from functools import lru_cache

from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import KING, PARENTS
from tutor.rules.finishing import straight_home
from tutor.rules.reach import Line


def spaces(view: View) -> list[int]:
    return [column.number for column in view.columns if column.empty]


def has_place(view: View, card: Card) -> bool:
    """Whether a column would take ``card``."""
    if card.rank == KING:
        return bool(spaces(view))
    parents = PARENTS[card]
    return any(face_up[-1] in parents for _, _, face_up in view.columns if face_up)


def in_pile(view: View, card: Card | None) -> bool:
    """Whether ``card`` has been seen in the draw pile or the turned-over pile."""
    return card is not None and (card in view.turned or card in view.draw_pile)


def has_unseen(view: View) -> bool:
    """Whether drawing will show a card not seen. With real cards it can on any trip."""
    return bool(view.draws_to_unseen())


def column_turned_by(view: View, move: Move) -> Column | None:
    """The column in which ``move`` turns a hidden card."""
    column = view.column_uncovered_by(move)
    return column if column and column.face_down else None


def regroups(view: View, move: Move) -> bool:
    """Whether ``move`` takes a pile card, and so shifts other cards on a later trip."""
    later_trip = view.trip != view.rules.trips
    takes = move.card is not None and move.card == view.top
    return takes and view.rules.draw == 3 and later_trip and len(view.draw_pile) > 1


def is_free_for_home(view: View, card: Card) -> bool:
    """Whether nothing is lost by sending ``card`` home. With trips limited, waiting costs more."""
    if view.rules.trips is None and view.rules.draw == 3 and card == view.top:
        return False
    return view.is_safe(card) or is_as_good_as_won(view)


def is_as_good_as_won(view: View) -> bool:
    """Whether the lowest card left can always be had, so that sending cards home must win."""
    if any(column.face_down for column in view.columns):
        return False
    return view.rules.open_pile or not (view.turned or view.draw_pile)


@lru_cache(maxsize=64)
def sure_finish(view: View) -> Line | None:
    """Where the order of the pile matters, a win by only drawing and sending cards home."""
    if any(column.face_down for column in view.columns) or is_as_good_as_won(view):
        return None
    return straight_home(view)


def cards_worth_drawing(view: View) -> list[Card]:
    """The pile cards that drawing reaches and that have somewhere to go, the nearest first."""
    reach = (card for card in view.draws_to_reach() if card != view.top)
    return [card for card in reach if view.is_next_home(card) or has_place(view, card)]
