"""The chance of winning from the end of a plan, and the gap between two, on the same samples."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from tutor.engine.odds.calibration import calibrated
from tutor.engine.odds.results import Chance, Cost
from tutor.engine.odds.samples import Wins, is_certain, wins
from tutor.engine.plans.encoding import Scene, family
from tutor.rules import View

#: By family of rules, about how many samples have been played after each round. In draw 3 a
#: sample takes longer, and plans differ by more.
_LONG, _SHORT = (48, 192, 512, 980), (16, 48, 128, 384)
ROUNDS = [_LONG, _SHORT, _LONG, _SHORT]
#: By family of rules, the smallest gap in the chance of winning that parts two plans. With limited
#: trips most chances are small, and so are the gaps that matter.
MARGINS = [0.01, 0.015, 0.003, 0.005]
#: Standard errors on each side of a 95% interval.
WIDTH = 1.96


def outcomes(scene: Scene, rounds: int | None = None) -> Wins:
    """How each sample of the first ``rounds``, or of all, ends from ``scene``."""
    unseen = max(scene.unseen.bit_count(), 1)
    # In whole Latin squares, every card is the next to be turned equally often.
    stops = [max(round(about / unseen), 1) * unseen for about in ROUNDS[family(scene.flags)]]
    parts = pairwise(dict.fromkeys([0, *stops[:rounds]]))
    return np.concatenate([wins(scene, start, stop) for start, stop in parts])


def chance(view: View, end: Scene) -> Chance:
    """The chance from ``end``. All the plans of ``view`` share one correction, to compare."""
    results = outcomes(end)
    share = float(results.mean())
    if share == 1 and is_certain(end):
        return Chance(1.0, 1.0, 1.0)
    low, high = _wilson(share, float(results.var()), len(results))
    return Chance(calibrated(share, view), calibrated(low, view), calibrated(high, view))


def cost(view: View, worse: Scene, better: Scene) -> Cost:
    """What the plan from ``view`` to ``worse`` gives up against the one to ``better``."""
    best, played = outcomes(better), outcomes(worse)
    best_share, played_share = float(best.mean()), float(played.mean())
    value = calibrated(best_share, view) - calibrated(played_share, view)
    error = WIDTH * float(np.std(best - played)) / math.sqrt(len(best))
    # The error may lie in either share, so take whichever moves the chance more.
    spread = max(_spread(share, error, view) for share in (best_share, played_share))
    clear = abs(value) > max(spread, MARGINS[family(better.flags)])
    return Cost(value, max(value - spread, -1.0), min(value + spread, 1.0), clear=clear)


def _spread(share: float, error: float, view: View) -> float:
    low, high = max(share - error, 0.0), min(share + error, 1.0)
    return error * (calibrated(high, view) - calibrated(low, view)) / (high - low) if error else 0.0


def _wilson(share: float, variance: float, samples: int) -> tuple[float, float]:
    """Wilson's interval, which is still wide when every sample is won or every one is lost."""
    extra = WIDTH**2 / samples
    middle = (share + extra / 2) / (1 + extra)
    half = math.sqrt(extra * variance + extra**2 / 4) / (1 + extra)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)
