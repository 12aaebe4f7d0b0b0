"""From the share of samples that a quick player wins to the share that the tutor wins."""

from __future__ import annotations

import math

from tutor.engine.odds.encoding import flags_of
from tutor.engine.odds.weights import family
from tutor.rules import View

#: By family of rules, a weight for each of ``terms``. Fitted by ``tools/fit_fair_odds.py``.
CURVES = [
    (1.02, 0.08, 0.07, -0.08),
    (1.08, 0.0, 0.87, 0.2),
    (1.17, 0.1, 0.42, -0.04),
    (0.96, 0.63, -0.07, 0.13),
]


def terms(share: float, view: View) -> tuple[float, ...]:
    """What the correction depends on. It matters most while most of the game lies ahead."""
    unseen_pile = view.draw_pile.count(None)
    return math.log(share / (1 - share)), 1.0, view.hidden / 21, unseen_pile / 24


def calibrated(share: float, view: View) -> float:
    """The tutor's chance from ``view`` when the quick player wins ``share`` of the samples."""
    if not 0 < share < 1:
        return share
    curve = CURVES[family(flags_of(view.rules))]
    log_odds = sum(weight * term for weight, term in zip(curve, terms(share, view), strict=True))
    return 1 / (1 + math.exp(-log_odds))
