"""From the share of samples that a quick player wins to the share that the tutor wins."""

from __future__ import annotations

import math

from tutor.engine.plans.encoding import family, flags_of
from tutor.rules import View

#: By family of rules, a weight for each of ``terms``. Fitted by ``tools/fit_fair_odds.py``.
CURVES = [
    (1.05, 0.1, 0.03, -0.01, 0.0),
    (1.1, 0.05, 0.46, 0.06, 0.0),
    (1.01, 0.19, 0.2, 0.17, -0.28),
    (1.26, 0.12, 0.66, 0.38, 0.0),
]


def terms(share: float, view: View) -> tuple[float, ...]:
    """What the correction depends on. It matters most while most of the game lies ahead."""
    unseen_pile = view.draw_pile.count(None) / 24
    # The quick player knows its sample's pile, which helps most when there is no second trip.
    one_look = math.sqrt(unseen_pile) * (view.trip == view.rules.trips)
    return math.log(share / (1 - share)), 1.0, view.hidden / 21, unseen_pile, one_look


def calibrated(share: float, view: View) -> float:
    """The tutor's chance from ``view`` when the quick player wins ``share`` of the samples."""
    if not 0 < share < 1:
        return share
    curve = CURVES[family(flags_of(view.rules))]
    log_odds = sum(weight * term for weight, term in zip(curve, terms(share, view), strict=True))
    return 1 / (1 + math.exp(-log_odds))
