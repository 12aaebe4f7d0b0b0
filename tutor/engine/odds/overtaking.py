"""A move need not wait for moves of the best plan that could as well follow it.

A play-out or a new search may not find those moves again, and would take the move for worse than
it is. Such a move is therefore also judged with them made.
"""

from __future__ import annotations

from tutor.engine.cardsets import CARD_AT
from tutor.engine.odds.encoding import CARD_BITS, COLUMN, pack
from tutor.engine.odds.lines import moves_of
from tutor.engine.odds.race import decide
from tutor.rules import Move, View
from tutor.words.lines import Leg, legs, played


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


def with_the_rest(view: View, move: Move) -> View | None:
    """The table after ``move`` and the rest of the best plan, if that plan makes it anyway."""
    decision = decide(pack(view))
    if not (move.card and decision and decision.plan and decision.plan.depth):
        return None
    planned = decision.plan.moves
    cards = [(CARD_AT[packed & CARD_BITS], packed < COLUMN) for packed in planned]
    if (move.card, move.is_home) not in cards:
        return None
    at, after = cards.index((move.card, move.is_home)), view.after(move)
    end = played(after, moves_of(after, planned[:at] + planned[at + 1 :], decision.tidy))
    return end if end.awaits_card else None


def _hinders(mine: Leg, leg: Leg) -> bool:
    """Whether ``leg`` needs the place that ``mine`` takes away."""
    return not leg.move.is_home and leg.onto == (mine.card if mine.move.is_home else mine.onto)
