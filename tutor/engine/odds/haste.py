"""Of plans that win about as often, the tutor takes the one with fewer moves.

A draw towards a plan saves it one move, and no other plan more than one, so the choice holds.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from tutor.engine.cardsets import CARD_AT
from tutor.engine.odds.encoding import CARD_BITS, COLUMN, family, flags_of, pack
from tutor.engine.odds.lines import moves_of
from tutor.engine.odds.plans import PackedPlan
from tutor.engine.odds.race import Pick, behind, standings
from tutor.rules import Move, View

#: The chance of winning that one move is worth. Moves home are free, since every win makes them.
#: By family of rules. In draw 3 plans differ by more, and a higher price costs no measurable wins.
MOVE = [0.0002, 0.001, 0.0002, 0.0002]
#: What the habits' plan may lose, as it is the one that the learner can find again.
ALLOWANCE = 0.001
#: In draw 1, what waiting to see the rest of the pile must gain, as it may cost a trip.
WAITING = 0.008
#: What a plan may lose, to stand in for one that would be dropped halfway.
CLOSE = 0.005


@lru_cache(maxsize=256)
def briskest(view: View) -> Pick | None:
    """The plan to follow. None when none is found without taking a card back."""
    picks = sorted(standings(pack(view)), key=lambda pick: _loss(view, pick))
    close = (pick for pick in picks if pick.behind <= picks[0].behind + CLOSE)
    kept = (pick for pick in close if not _is_dropped_halfway(view, pick))
    return next(kept, picks[0]) if picks else None


def holds_up(view: View, line: Sequence[Move], end: View) -> bool:
    """Whether ``line``, which leads to ``end``, does about as well as the plan to follow."""
    pick = briskest(view)
    if pick is None:
        return False
    spare = _loss(view, pick) + ALLOWANCE - _price(view) * sum(not move.is_home for move in line)
    return spare >= 0 and behind(pack(view), pack(end)) <= spare


def _is_dropped_halfway(view: View, pick: Pick) -> bool:
    """Whether, after its first move, the tutor would go on without its second.

    In draw 1 with unlimited trips the first could have waited, so it would be made for nothing.
    """
    if not view.rules.open_pile or pick.plan is None or len(pick.plan.moves) < 2:
        return False
    first, second, *_ = pick.plan.moves
    for move in moves_of(view, pick.plan.moves, pick.tidy):
        view = view.after(move)
        if move.card == CARD_AT[first & CARD_BITS]:
            break
    if view.awaits_card:
        return False
    later = briskest(view)
    # A card's twin does as well as the card.
    return not (later and later.plan and second | 1 in (move | 1 for move in later.plan.moves))


def _loss(view: View, pick: Pick) -> float:
    if pick.plan is None:
        return pick.behind + WAITING * view.rules.open_pile
    return pick.behind + _price(view) * _moves_in(view, pick.plan)


def _price(view: View) -> float:
    return MOVE[family(flags_of(view.rules))]


def _moves_in(view: View, plan: PackedPlan) -> int:
    """The draws and the moves to columns, counted without playing them."""
    order, turned, step = list(plan.start.order), len(view.turned), view.rules.draw
    moves = 0
    for move in plan.moves:
        moves += move >= COLUMN
        if (card := move & CARD_BITS) in order:
            place = order.index(card) + 1
            if place < turned or ((place - turned) % step and place < len(order)):
                moves, turned = moves + ceil((len(order) - turned) / step) + 1, 0
            moves, turned = moves + ceil((place - turned) / step), place - 1
            order.remove(card)
    return moves
