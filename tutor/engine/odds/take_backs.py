"""The search takes a card back only at a dead end. Here it is asked whether one pays sooner."""

from __future__ import annotations

import math
from functools import lru_cache

from tutor.engine.odds.encoding import Scene, pack
from tutor.engine.odds.haste import briskest
from tutor.engine.odds.lines import moves_of
from tutor.engine.odds.race import decide
from tutor.engine.odds.results import MISTAKE
from tutor.engine.odds.samples import wins
from tutor.rules import Move, View

_SAMPLES = 256
_STANDARD_ERRORS = 2


@lru_cache(maxsize=256)
def paying_take_back(view: View) -> Move | None:
    """A take-back after which the best plan wins clearly more samples than the best plan now."""
    if not view.rules.take_back or not view.hidden or view.awaits_card:
        return None
    moves = [
        move
        for move in view.legal_moves()
        if move.card and view.is_home(move.card) and not view.is_safe(move.card)
    ]
    usual = _end_of_plan(view) if moves else None
    for move in moves:
        end = usual and _end_of_plan(view.after(move))
        pays = usual and end and end != usual and _is_clearly_better(end, usual)
        if pays and not _is_undone(view.after(move), move):
            return move
    return None


def _end_of_plan(view: View) -> Scene | None:
    decision = decide(pack(view))
    return decision.plan.scene() if decision and decision.plan else None


def _is_undone(after: View, move: Move) -> bool:
    """Whether the next card move would send the same card home again, and so go in a circle."""
    pick = briskest(after)
    line = moves_of(after, pick.plan.moves, pick.tidy) if pick and pick.plan else ()
    return next((each for each in line if each.card), None) == Move(move.card)


def _is_clearly_better(one: Scene, other: Scene) -> bool:
    gains = wins(one, 0, _SAMPLES) - wins(other, 0, _SAMPLES)
    return bool(gains.mean() - _STANDARD_ERRORS * gains.std() / math.sqrt(_SAMPLES) > MISTAKE)
