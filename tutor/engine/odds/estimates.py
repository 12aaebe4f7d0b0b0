"""The chance of winning from a view, and what a move costs, on samples that chose nothing."""

from __future__ import annotations

import math

import numpy as np

from tutor.engine.odds.calibration import calibrated
from tutor.engine.odds.encoding import Scene, pack
from tutor.engine.odds.overtaking import with_preparations, with_the_rest
from tutor.engine.odds.policy import is_plain_finish, setting_out
from tutor.engine.odds.race import decide, target
from tutor.engine.odds.results import Chance, Cost
from tutor.engine.odds.samples import CHOOSING, JUDGING, Wins, is_certain, wins
from tutor.rules import Move, View
from tutor.rules.stuck import is_stuck

#: Standard errors on each side of a 95% interval.
_WIDTH = 1.96


def chance(view: View) -> Chance:
    return _chance_of(view, view)


def chance_after(view: View, move: Move) -> Chance:
    return _chance_of(_judged_after(view, move), view)


def cost(view: View, move: Move, better: Move) -> Cost:
    best, played = outcomes(view), outcomes(_judged_after(view, move))
    if (best == played).all():
        return Cost(0.0, 0.0, 0.0, None)
    best_share, played_share = float(best.mean()), float(played.mean())
    value = calibrated(best_share, view) - calibrated(played_share, view)
    error = _WIDTH * float(np.std(best - played)) / math.sqrt(JUDGING)
    # The error may lie in either share, so take whichever moves the chance more.
    spread = max(_spread(share, error, view) for share in (best_share, played_share))
    return Cost(value, max(value - spread, -1.0), min(value + spread, 1.0), better)


def outcomes(view: View) -> Wins:
    """How each sample ends after the plan that the tutor would follow from ``view``."""
    if is_plain_finish(view):
        return np.ones(JUDGING)
    return wins(judged_scene(view), CHOOSING, CHOOSING + JUDGING)


def judged_scene(view: View) -> Scene:
    """The end of the best plan from ``view``, where the samples take over."""
    scene = pack(setting_out(view))
    return scene if view.awaits_card else target(scene, decide(scene))


def _judged_after(view: View, move: Move) -> View:
    ways = (view.after(move), with_preparations(view, move), with_the_rest(view, move))
    return max(filter(None, ways), key=lambda way: outcomes(way).sum())


def _chance_of(view: View, before: View) -> Chance:
    """The chance from ``view``. All moves from ``before`` share one correction, to compare."""
    results = outcomes(view)
    share = float(results.mean())
    exact = is_plain_finish(view) or (share == 1 and is_certain(pack(view)))
    if exact or (share == 0 and is_stuck(view)):
        return Chance(share, share, share)
    low, high = _wilson(share, float(results.var()))
    return Chance(calibrated(share, before), calibrated(low, before), calibrated(high, before))


def _spread(share: float, error: float, view: View) -> float:
    low, high = max(share - error, 0.0), min(share + error, 1.0)
    return error * (calibrated(high, view) - calibrated(low, view)) / (high - low) if error else 0.0


def _wilson(share: float, variance: float) -> tuple[float, float]:
    """Wilson's interval, which is still wide when every sample is won or every one is lost."""
    extra = _WIDTH**2 / JUDGING
    middle = (share + extra / 2) / (1 + extra)
    half = math.sqrt(extra * variance + extra**2 / 4) / (1 + extra)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)
