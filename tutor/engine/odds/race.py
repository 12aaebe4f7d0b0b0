"""Which plan to follow: the cheapest, unless another wins clearly more of the samples."""

from __future__ import annotations

from collections import Counter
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
)
from tutor.engine.odds.plans import PackedPlan, find_plans, without_padding
from tutor.engine.odds.samples import is_certain, wins
from tutor.engine.odds.weights import family

_USUAL = FOCUSED | TIDY_COLUMNS

#: How many plans enter the race, by family of rules.
ENTRANTS = [10, 16, 8, 8]
#: After this many samples, at most this many rivals of the first plan run on. In draw 3 a sample
#: takes longer, and plans differ by more.
_LONG = [(32, 7), (96, 4), (256, 2), (512, 1), (1024, 1)]
_SHORT = [(24, 8), (64, 4), (128, 2), (256, 1), (384, 1)]
ROUNDS = [_LONG, _SHORT, _SHORT, _SHORT]
#: A plan this many standard errors behind the leader is dropped.
CLEARLY = 1.6
#: The head start of the first plan in a race, as a share of the samples.
HEAD_START = 0.005


class Pick(NamedTuple):
    """``plan`` is None for drawing an unseen card."""

    plan: PackedPlan | None
    #: Whether safe cards go home before the plan's moves.
    tidy: bool = True


@lru_cache(maxsize=512)
def decide(scene: Scene) -> Pick | None:
    """What to do from ``scene``. None when no plan is found without taking a card back."""
    if scene.looking:
        return _while_looking(scene)
    plans = find_plans(scene, _USUAL)
    if not scene.state.hidden:
        return _to_finish(plans)
    if plans:
        return _race(_entrants(plans), [])
    # Now and then the only way needs moves in an order that the usual search leaves out.
    plans = find_plans(scene, 0, most=1)
    return Pick(plans[0], tidy=False) if plans else None


def target(scene: Scene, decision: Pick | None) -> Scene:
    """Where ``decision`` leads: the scene on which it is judged."""
    if decision is None:
        return scene
    return decision.plan.scene() if decision.plan else _after_draw(scene)


def holds_up(scene: Scene, end: Scene) -> bool:
    """Whether a plan from ``scene`` to ``end``, given the head start, beats the one decided on."""
    decision = decide(scene)
    if decision is None or decision.plan is None:
        return False
    decided = decision.plan.scene()
    return end == decided or _winner([end, decided]) == 0


def _while_looking(scene: Scene) -> Pick:
    if scene.flags & LIMITED:
        plans = find_plans(scene, _USUAL | TOP_ONLY)
        return _race(_entrants(plans), [_after_draw(scene)]) if plans else Pick(None)
    # Looking costs nothing, so commit little. In draw 3 one card taken shifts all the later ones.
    plans = find_plans(scene, _USUAL | (NO_PILE if scene.flags & THREE else TOP_ONLY))
    free = [plan for plan in plans if not plan.unsafe]
    return _race(_entrants(free), []) if free else Pick(None)


def _after_draw(scene: Scene) -> Scene:
    state, cards = scene.state, len(scene.order)
    if not scene.flags & LIMITED:
        return scene
    turned = min(state.turned + (3 if scene.flags & THREE else 1), cards)
    return scene._replace(state=state._replace(turned=turned))


def _to_finish(plans: list[PackedPlan]) -> Pick | None:
    """With nothing hidden, the simplest next pile card after which the game is proved won."""
    for plan in sorted(plans, key=lambda plan: (len(plan.moves), plan.moves[-1] >= COLUMN)):
        if wins(plan.scene(), 0, 1)[0]:
            return Pick(plan)
    return None


def _entrants(plans: list[PackedPlan]) -> list[PackedPlan]:
    """The cheapest plan, two for each column, then by turns the cheap and the promising."""
    flags = plans[0].start.flags
    plans = without_padding(plans)
    promising = sorted(plans, key=lambda plan: -plan.evaluation)
    cheap = promising if flags & LIMITED else sorted(plans, key=PackedPlan.cheapness)
    ranked = {plan.moves: plan for pair in zip(cheap, promising, strict=True) for plan in pair}
    taken: Counter[int] = Counter()
    early: list[PackedPlan] = []
    late: list[PackedPlan] = []
    for plan in ranked.values():
        taken[plan.goal] += 1
        (early if taken[plan.goal] <= 2 else late).append(plan)
    return (early + late)[: ENTRANTS[family(flags)]]


def _race(plans: list[PackedPlan], drawing: list[Scene]) -> Pick:
    """Judge ``plans``, and the scene after a draw if given, on the same samples."""
    if len(plans) + len(drawing) == 1:
        return Pick(plans[0])
    winner = _winner([plan.scene() for plan in plans] + drawing)
    best = [*plans, None][winner]
    if winner == 0 or (best and _is_dropped_halfway(best)):
        return Pick(plans[0])
    return Pick(best)


def _is_dropped_halfway(plan: PackedPlan) -> bool:
    """Whether, after its first move, the tutor would go on without its second.

    In draw 1 with unlimited trips the first could have waited, so it would be made for nothing.
    """
    if plan.start.flags & (THREE | LIMITED) or len(plan.moves) < 2:
        return False
    later = decide(plan.scene_after_first_move())
    if later is None or later.plan is None:
        return True
    # A card's twin does as well as the card.
    return plan.moves[1] | 1 not in (move | 1 for move in later.plan.moves)


def _winner(scenes: list[Scene]) -> int:
    """The index of the best scene."""
    running = list(range(len(scenes)))
    results = np.empty((len(scenes), 0))
    rounds = ROUNDS[family(scenes[0].flags)]
    for samples, rivals in rounds[: 1 if is_certain(scenes[0]) else None]:
        done = results.shape[1]
        results = np.hstack([results, [wins(scenes[index], done, samples) for index in running]])
        scores = results.mean(axis=1)
        scores[0] += HEAD_START
        order = np.argsort(-scores, kind="stable").tolist()
        leader = order[0]
        winner: int = running[leader]
        # Two samples' worth of doubt keeps a plan in when the few so far happen to agree.
        differences = (results != results[leader]).sum(axis=1) + 2
        hopeful = scores + CLEARLY * np.sqrt(differences) / samples > scores[leader]
        if hopeful.sum() == 1 or (samples > rounds[0][0] and results[0].all()):
            break
        keep = [0, *[row for row in order if row and hopeful[row]][:rivals]]
        running, results = [running[row] for row in keep], results[keep]
    return winner
