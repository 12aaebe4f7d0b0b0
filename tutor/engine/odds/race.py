"""Whether any plan does clearly better on the samples than the one that the habits pick."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tutor.engine.odds import estimates
from tutor.engine.odds.estimates import MARGINS, WIDTH, outcomes
from tutor.engine.odds.evaluation import SCALE, evaluate_rows, network_of, weights_for
from tutor.engine.odds.samples import is_certain
from tutor.engine.plans.encoding import Scene, family
from tutor.engine.plans.listing import PackedPlan, known_layout

#: By family of rules: how many rivals enter, and how many run on after each round but the last.
FIELD = [(9, 5, 3, 1), (11, 5, 2, 1), (5, 3, 2, 1), (5, 3, 2, 1)]
#: A plan whose log odds the network puts this far behind the habits' pick does not enter.
OUTCLASSED = [0.6 * SCALE, 0.6 * SCALE, 1.5 * SCALE, 1.5 * SCALE]
#: Each card move counts this much against a plan's log odds, so that a padded one seldom enters.
PADDING = 0.04 * SCALE
#: A rival drops out once it is this many standard errors short of a clear gain.
DOUBT = 1.1


def entrants(usual: PackedPlan, plans: Sequence[PackedPlan]) -> list[PackedPlan]:
    """The rivals of ``usual``: the network's best for each column, then its next best."""
    scene = usual.start
    rules = family(scene.flags)
    others: dict[object, PackedPlan] = {}
    for plan in (usual, *plans):
        others.setdefault(plan.end._replace(focus=0), plan)
    rivals = list(others.values())[1:]
    if not scene.state.hidden:
        return rivals
    ends = np.array([plan.end for plan in (usual, *rivals)], np.int64)
    values = np.empty(len(ends), np.int64)
    layout = np.asarray(known_layout(scene))
    evaluate_rows(ends, layout, network_of(weights_for(rules)), scene.flags, values)
    values -= [round(PADDING * len(plan.moves)) for plan in (usual, *rivals)]
    least, *evaluations = values.tolist()
    taken: Counter[int] = Counter()
    ranked = []
    for value, plan in sorted(zip(evaluations, rivals, strict=True), key=lambda pair: -pair[0]):
        if value > least - OUTCLASSED[rules]:
            ranked.append((taken[plan.end.left] > 0, plan))
            taken[plan.end.left] += 1
    ranked.sort(key=lambda pair: pair[0])
    return [plan for _, plan in ranked[: FIELD[rules][0]]]


def challenger(usual: Scene, rivals: Sequence[Scene]) -> int | None:
    """The index of the rival that may beat ``usual`` by the margin. All play the same samples."""
    if is_certain(usual):
        won = (index for index, rival in enumerate(rivals) if outcomes(rival, 1)[0])
        return None if outcomes(usual, 1)[0] else next(won, None)
    rules = family(usual.flags)
    running = np.arange(len(rivals))
    for rounds, most in zip(range(1, len(estimates.ROUNDS[rules])), FIELD[rules][1:], strict=False):
        if not len(running):
            break
        gains = np.array([outcomes(rivals[each], rounds) for each in running.tolist()])
        gains -= outcomes(usual, rounds)
        means, spreads = gains.mean(axis=1), gains.std(axis=1)
        # To be clear in the end, a gain must pass both the margin and its own interval.
        needed = np.maximum(MARGINS[rules], WIDTH * spreads / np.sqrt(estimates.ROUNDS[rules][-1]))
        hopeful = means + DOUBT * spreads / np.sqrt(gains.shape[1]) > needed
        order = (-means).argsort(kind="stable")
        running = running[order[hopeful[order]][:most]]
    return int(running[0]) if len(running) else None
