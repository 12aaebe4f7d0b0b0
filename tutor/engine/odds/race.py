"""Which plans are worth following: the one that does best on the samples, and those close to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tutor.engine.odds.encoding import (
    COLUMN,
    FOCUSED,
    LIMITED,
    NO_PILE,
    THREE,
    TIDY_COLUMNS,
    TOP_ONLY,
    Scene,
    family,
)
from tutor.engine.odds.evaluation import SCALE
from tutor.engine.odds.plans import PackedPlan, find_plans
from tutor.engine.odds.samples import is_certain, wins

_USUAL = FOCUSED | TIDY_COLUMNS

#: How many plans enter the race, by family of rules.
ENTRANTS = [8, 18, 6, 6]
#: A plan whose log odds the network puts this far behind the best does not enter.
OUTCLASSED = 1.5 * SCALE
#: After about this many samples, at most this many plans run on. In draw 3 a sample takes longer,
#: and plans differ by more.
_LONG = [(48, 5), (144, 3), (384, 2), (768, 1)]
_SHORT = [(16, 7), (48, 4), (128, 2), (256, 1)]
ROUNDS = [_LONG, _SHORT, _SHORT, _SHORT]
#: A plan drops out once it is this many standard errors short of beating the leader by ``TIE``.
CLEARLY = 1.5
#: A gain in the chance of winning that is not worth more samples.
TIE = 0.001


class Pick(NamedTuple):
    """``plan`` is None for drawing an unseen card."""

    plan: PackedPlan | None
    #: Whether safe cards go home before the plan's moves.
    tidy: bool = True
    #: How much of the chance of winning it may give up against the best plan.
    behind: float = 0


def decide(scene: Scene) -> Pick | None:
    """The best from ``scene``. None when no plan is found without taking a card back."""
    return next(iter(standings(scene)), None)


@lru_cache(maxsize=512)
def standings(scene: Scene) -> tuple[Pick, ...]:
    """The plans that were raced from ``scene``, the best first."""
    if scene.looking:
        return _while_looking(scene)
    # In draw 3 a move that prepares nothing may still pay, as its card may not show again.
    free = scene.state.hidden and family(scene.flags) == THREE
    plans = find_plans(scene, TIDY_COLUMNS if free else _USUAL)
    if not scene.state.hidden:
        return _to_finish(plans)
    if plans:
        return _race(scene, _entrants(plans))
    # Now and then the only way needs moves in an order that the usual search leaves out.
    return tuple(Pick(plan, tidy=False) for plan in find_plans(scene, 0, most=1)[:1])


def target(scene: Scene, decision: Pick | None) -> Scene:
    """Where ``decision`` leads: the scene on which it is judged."""
    if decision is None:
        return scene
    return decision.plan.scene() if decision.plan else _after_draw(scene)


def behind(scene: Scene, end: Scene) -> float:
    """What a plan from ``scene`` to ``end`` may give up against the best. 1 if there is none."""
    picks = standings(scene)
    for pick in picks:
        if pick.plan and pick.plan.scene() == end:
            return pick.behind
    if not picks or (picks[0].plan is None and len(picks) == 1):
        return 1
    return _gaps([end, target(scene, picks[0])])[0]


def _while_looking(scene: Scene) -> tuple[Pick, ...]:
    # In draw 3 with trips to spare, one card taken would shift all the later ones.
    waits = scene.flags & (THREE | LIMITED) == THREE
    if waits and scene.state.turned:
        return (Pick(None),)  # there the whole pile has to be seen anyway, so waiting is free
    plans = find_plans(scene, _USUAL | (NO_PILE if waits else TOP_ONLY))
    if not scene.flags & LIMITED:
        plans = [plan for plan in plans if not plan.unsafe]
    return _race(scene, [*(_entrants(plans) if plans else ()), None])


def _after_draw(scene: Scene) -> Scene:
    state, cards = scene.state, len(scene.order)
    if not scene.flags & LIMITED:
        return scene
    turned = min(state.turned + (3 if scene.flags & THREE else 1), cards)
    return scene._replace(state=state._replace(turned=turned))


def _to_finish(plans: list[PackedPlan]) -> tuple[Pick, ...]:
    """With nothing hidden, the simplest next pile card after which the game is proved won."""
    for plan in sorted(plans, key=lambda plan: (len(plan.moves), plan.moves[-1] >= COLUMN)):
        if wins(plan.scene(), 0, 1)[0]:
            return (Pick(plan),)
    return ()


def _entrants(plans: list[PackedPlan]) -> list[PackedPlan]:
    """The cheapest plan and the network's best for each column, then the rest as it ranks them."""
    ranked = sorted(plans, key=lambda plan: -plan.evaluation)
    ranked = [plan for plan in ranked if plan.evaluation > ranked[0].evaluation - OUTCLASSED]
    cheapest = min(ranked, key=PackedPlan.cheapness)
    ranked.sort(key=lambda plan: plan is not cheapest)
    taken: Counter[int] = Counter()
    early: list[PackedPlan] = []
    late: list[PackedPlan] = []
    for plan in ranked:
        (late if taken[plan.goal] else early).append(plan)
        taken[plan.goal] += plan is not cheapest
    return (early + late)[: ENTRANTS[family(cheapest.start.flags)]]


def _race(scene: Scene, plans: Sequence[PackedPlan | None]) -> tuple[Pick, ...]:
    picks = [Pick(plan) for plan in plans]
    if len(picks) > 1:
        gaps = _gaps([target(scene, pick) for pick in picks])
        picks = [pick._replace(behind=gap) for pick, gap in zip(picks, gaps, strict=True)]
    return tuple(sorted(picks, key=lambda pick: pick.behind))


def _gaps(scenes: list[Scene]) -> list[float]:
    """How far each scene is behind the best, on the same samples.

    One that drops out early is given the doubt that is left, so that it never looks the better.
    """
    gaps, running = np.zeros(len(scenes)), np.arange(len(scenes))
    results = np.empty((len(scenes), 0))
    unseen = max(scenes[0].unseen.bit_count(), 1)
    for about, most in ROUNDS[family(scenes[0].flags)]:
        # In whole Latin squares, every card is the next to be turned equally often.
        done, samples = results.shape[1], round(about / unseen) * unseen or about
        results = np.hstack([results, [wins(scenes[index], done, samples) for index in running]])
        losses = results[results.sum(axis=1).argmax()] - results
        behind = losses.sum(axis=1) / samples
        errors = np.sqrt(np.maximum((losses**2).sum(axis=1) / samples - behind**2, 0) / samples)
        order = behind.argsort(kind="stable")
        rivals = [row for row in order[1:] if behind[row] - CLEARLY * errors[row] < -TIE]
        keep = [order[0], *rivals][: 1 if is_certain(scenes[0]) else most]
        gaps[running] = behind + (errors if most > 1 else 0)
        if len(keep) == 1:
            break
        running, results = running[keep], results[keep]
    return [float(gap) for gap in gaps]
