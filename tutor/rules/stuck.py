"""Whether a table is stuck, and the way on if it is not, judged from the cards seen alone."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from tutor.rules.moves import DRAW
from tutor.rules.position import View
from tutor.rules.reach import Line, Path, reachable, safe_macro_move


def is_stuck(view: View) -> bool:
    """No moves can turn a hidden card, show a new pile card or get more cards home than now."""
    return not view.won and way_forward(view) is None


@lru_cache(maxsize=256)
def way_forward(view: View) -> Line | None:
    """A short line that shows a new card or gets more cards home than now.

    It is empty when a card has been turned that nobody has named yet.
    """
    if view.awaits_card:
        return ()
    if draws := (view.draws_to_unseen() if view.pile_seen else 1):
        return (DRAW,) * draws
    return _beyond(view, sum(view.home))


@lru_cache(maxsize=256)
def way_on(view: View) -> Line | None:
    """Like ``way_forward``, for a player who plays one move and asks again: that always ends.

    After a take-back, sending the card straight home again would count as a way forward. So
    under that rule the mark to beat is the most cards that can be home without using the pile,
    which taking a card back does not change.
    """
    forward = way_forward(view)
    if not forward or not view.rules.take_back or view.draws_to_unseen():
        return forward
    if safe := safe_macro_move(Path(view)):
        return safe.line
    best = Path(view)
    for path in reachable(replace(view, draw_pile=(), turned=())):
        if path.turns_card or path.view.won:
            return path.line
        if sum(path.view.home) > sum(best.view.home):
            best = path
    return _beyond(view, sum(best.view.home)) or best.line


def _beyond(view: View, home: int) -> Line | None:
    """The cheapest line that shows an unknown card or has more than ``home`` cards home."""
    if not view.rules.open_pile and _beyond(_with_open_pile(view), home) is None:
        return None
    for path in reachable(view):
        if path.turns_card or sum(path.view.home) > home:
            return path.line
        if (draws := path.view.draws_to_unseen()) is not None:
            return path.line + (DRAW,) * draws
    return None


def _with_open_pile(view: View) -> View:
    """The same table under kinder rules, where the search is small. Stuck there is stuck here."""
    pile = view.turned + view.draw_pile
    rules = view.rules.replace(draw=1, trips=None)
    return replace(view, draw_pile=pile, turned=(), trip=2, rules=rules)
