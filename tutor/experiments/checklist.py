"""The course's full checklist, as a player. It does what the lessons say, and nothing else."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tutor.coach.habits.detectors import (
    has_unseen,
    is_as_good_as_won,
    is_free_for_home,
    sure_finish,
)
from tutor.coach.habits.empty import columns_emptied
from tutor.coach.habits.home import cards_left_without_it
from tutor.coach.habits.next_move import other_columns_open, unseen_cards_with_a_move
from tutor.coach.habits.plans import Start, listed_plans, quickest_start
from tutor.coach.habits.threes import pile_cards_out_of_reach
from tutor.coach.habits.trips import price_of
from tutor.coach.habits.twin import twins_shut_out
from tutor.engine import plans
from tutor.engine.plans.encoding import Scene, pack
from tutor.engine.plans.listing import PackedPlan
from tutor.engine.plans.outcomes import Outcome, outcomes
from tutor.rules import DRAW, Move, View
from tutor.rules.stuck import way_on

#: A person looks for plans of up to this many card moves, and for longer ones only if none is.
LONGEST_PLAN = 3
#: And looks this many card moves past the end of a plan, where the tutor looks three.
_LOOKS_AHEAD = 1


class Points(NamedTuple):
    """What a plan scores for each card in the set ``of`` its outcome."""

    of: Callable[[Outcome], int]
    each: int
    draws: tuple[int, ...] = (1, 3)


#: Beside these, a plan scores 1 for each card hidden in the column that it turns.
POINTS = (
    Points(twins_shut_out, -2),
    Points(cards_left_without_it, -2),
    Points(columns_emptied, -1),
    Points(other_columns_open, 1),
    Points(unseen_cards_with_a_move, 1),
    Points(pile_cards_out_of_reach, -1, draws=(3,)),
)


@dataclass(frozen=True)
class Checklist:
    """Goes down the list before each move."""

    points: tuple[Points, ...] = POINTS

    def __call__(self, view: View) -> Move | None:
        if finish := sure_finish(view):
            return finish[0]
        for move in view.legal_moves():
            if move.card and move.is_home and is_free_for_home(view, move.card):
                return move
        if is_as_good_as_won(view):
            return DRAW if view.can_draw else None
        start, outcome = self.best_plan(view) or (None, None)
        if has_unseen(view) and (outcome is None or price_of(outcome)):
            return DRAW
        return start.move if start else next(iter(way_on(view) or ()), None)

    def best_plan(self, view: View) -> tuple[Start, Outcome] | None:
        """A tie goes to the plan that puts fewer pile cards down, and then to the shorter."""

        def order(found: tuple[PackedPlan, Outcome]) -> tuple[int, ...]:
            plan, outcome = found
            return -self.score(outcome, view.rules.draw), outcome.spent.bit_count(), len(plan.moves)

        for plan, outcome in sorted(short_plans(pack(view)), key=order):
            if start := quickest_start(view, plan):
                return start, outcome
        return None

    def score(self, outcome: Outcome, draw: int) -> int:
        counted = (points for points in self.points if draw in points.draws)
        return outcome.depth + sum(p.each * p.of(outcome).bit_count() for p in counted)

    def breaking(self, count: Callable[[Outcome], int]) -> Checklist:
        """The player who seeks what ``count`` warns against, or shuns what it asks for."""
        turned = (p._replace(each=-p.each) if p.of is count else p for p in self.points)
        return Checklist(tuple(turned))


@lru_cache(maxsize=256)
def short_plans(scene: Scene) -> tuple[tuple[PackedPlan, Outcome], ...]:
    """The plans that a person would find, each with what they can see it leave."""
    plans.warm()
    found = listed_plans(scene)
    longest = max(LONGEST_PLAN, min((len(plan.moves) for plan in found), default=0))
    short = [plan for plan in found if 0 < len(plan.moves) <= longest]
    ends = outcomes(scene, [plan.end for plan in short], _LOOKS_AHEAD) if short else []
    return tuple(zip(short, ends, strict=True))
