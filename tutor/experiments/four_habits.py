"""The beginners' list of four habits, as a player. It looks one card ahead."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import BLACK_SUITS, KING, RED_SUITS
from tutor.rules.stuck import way_on

#: Whether a player is tempted by a legal card move, and so makes it before any other.
Temptation = Callable[[View, Move], bool]


@dataclass(frozen=True)
class FourHabits:
    """Goes down the list before each move. Each field breaks one of its habits."""

    shallowest: bool = False
    helps_lagging: bool = True
    tempted: Temptation | None = None

    def __call__(self, view: View) -> Move | None:
        if move := self._listed(view):
            return move
        could_settle = any(_first(view, kind) for kind in _LAST_RESORTS)
        if view.draw_pile and not (view.pile_seen and could_settle):
            return DRAW
        ahead = list(_tops(view))
        if any(self._listed(there, only=there.top) for there in ahead):
            return DRAW
        # A whole trip would bring nothing.
        for kind in _LAST_RESORTS:
            if move := _first(view, kind):
                return move
            if any(_first(there, kind) for there in ahead):
                return DRAW
        return next(iter(way_on(view) or ()), None)

    def _listed(self, view: View, only: Card | None = None) -> Move | None:
        moves = [m for m in view.legal_moves() if m.card and only in (None, m.card)]
        if safe := next((move for move in moves if _is_safe_home(view, move)), None):
            return safe
        if self.tempted and (
            tempting_move := next((m for m in moves if self.tempted(view, m)), None)
        ):
            return tempting_move
        for depth_of in (_turns, _prepares_turn):
            depths = {move: depth for move in moves if (depth := depth_of(view, move))}
            if depths:
                pick = min if self.shallowest else max
                return pick(depths, key=lambda move: (depths[move], move.is_home == (pick is min)))
        if self.helps_lagging:
            return next((move for move in moves if _helps_lagging(view, move)), None)
        return None


def sends_home(view: View, move: Move) -> bool:
    return move.is_home


def plays_from_pile(view: View, move: Move) -> bool:
    return move.card is not None and move.card == view.top and not move.is_home


_LAST_RESORTS = (plays_from_pile, sends_home)


def _first(view: View, kind: Temptation) -> Move | None:
    return next((move for move in view.legal_moves() if kind(view, move)), None)


def _tops(view: View) -> Iterator[View]:
    """The table with each pile card on top that drawing reaches, and that could then move."""
    pile = view.turned + view.draw_pile
    ends = [column.last for column in view.columns if column.last]
    gap = any(column.empty for column in view.columns)
    for card, draws in view.draws_to_reach().items():
        fits = any(map(card.fits_on, ends)) or (gap and card.rank == KING)
        if draws and (fits or view.is_next_home(card)):
            shown = pile.index(card) + 1
            yield replace(view, turned=pile[:shown], draw_pile=pile[shown:])


def _is_safe_home(view: View, move: Move) -> bool:
    return move.is_home and move.card is not None and view.is_safe(move.card)


def _turns(view: View, move: Move) -> int:
    """How many cards are hidden in the column where ``move`` turns one. 0 if it turns none."""
    column = view.column_uncovered_by(move)
    return column.hidden if column else 0


def _prepares_turn(view: View, move: Move) -> int:
    """The same for the deepest turn that a pile card, or an emptied column, makes possible."""
    if move.card != view.top and not view.column_uncovered_by(move):
        return 0
    after = view.after(move)
    return max((_turns(after, following) for following in after.legal_moves()), default=0)


def _helps_lagging(view: View, move: Move) -> bool:
    """Whether ``move`` uncovers the next card of a suit whose colour is behind at home."""
    red, black = (sum(view.home[suit] for suit in suits) for suits in (RED_SUITS, BLACK_SUITS))
    column = view.column_of(move.card)
    if red == black or move.card is None or column is None or move.is_home:
        return False
    above = column.face_up[: column.face_up.index(move.card)]
    if not above or not view.is_next_home(freed := above[-1]):
        return False
    return freed.red == (red < black) and view.is_safe(freed)
