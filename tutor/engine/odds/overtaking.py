"""A move that turns a card need not wait for preparations that could as well follow it.

A play-out would seldom find those preparations again, so it would take the move for worse than
it is. Such a move is therefore also judged with the preparations made.
"""

from __future__ import annotations

from tutor.engine.odds.encoding import pack
from tutor.engine.odds.lines import moves_of
from tutor.engine.odds.race import decide
from tutor.rules import Move, View
from tutor.words.lines import Leg, legs


def with_preparations(view: View, move: Move) -> View | None:
    """The table after ``move`` and all but the end of the best plan, if it hinders none of that."""
    mine = next(legs(view, [move]), None)
    decision = decide(pack(view)) if mine and mine.turns else None
    if mine is None or decision is None or decision.plan is None or not decision.plan.depth:
        return None
    *early, last = legs(view, moves_of(view, decision.plan.moves, decision.tidy))
    if not early or any(_hinders(mine, leg) for leg in early):
        return None
    moves = (each for each in last.view.legal_moves() if each.card == mine.card)
    later = (Leg(last.view, each, mine.card, 0) for each in moves if each.is_home == move.is_home)
    return next((last.view.after(leg.move) for leg in later if leg.onto == mine.onto), None)


def _hinders(mine: Leg, leg: Leg) -> bool:
    """Whether ``leg`` needs the place that ``mine`` takes away."""
    return not leg.move.is_home and leg.onto == (mine.card if mine.move.is_home else mine.onto)
