"""How often the end of a plan goes on to win, by a small network that learned from self-play.

Its sums are whole numbers, so that they are the same on every machine.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tutor.engine.cardsets import Ints
from tutor.engine.jit import WIDTH, add_rows, inner, kernel, weighted_sum
from tutor.engine.odds.features import FACTS, MOST_FACTS, list_facts
from tutor.engine.plans.encoding import PackedState
from tutor.engine.plans.search import read

Weights = NDArray[np.int16]
#: The weights, and rows to work in.
Network = tuple[Weights, Ints]
#: A Network, in a signature.
NETWORK = "Tuple((int16[:, ::1], int64[:, ::1]))"

#: One network for each family of rules, fitted by ``tools/fit_network.py``.
FOLDER = Path(__file__).with_name("networks")
#: The weights hold a row for each fact, one for each unit of the first layer, the second layer's
#: bias, and the output's weights. The first unit also goes straight to the output.
SECOND, BIAS, OUTPUT, ROWS = FACTS, FACTS + WIDTH, FACTS + WIDTH + 1, FACTS + WIDTH + 2
#: A weight of 1.
UNIT = 128
#: An evaluation is the log of the odds of winning times this, or else one of the next two.
SCALE = 1024
WON, LOST = 1 << 30, -(1 << 30)
_SUREST = 9 * SCALE

_FACTS, _SCRATCH, _FIRST_SUMS, _SECOND_SUMS, _WORK_ROWS = range(5)


@inner
def evaluate(state: PackedState, layout: Ints, network: Network, flags: int) -> int:
    weights, work = network
    size = list_facts(state, layout, flags, work[_FACTS], work[_SCRATCH])
    first, second = work[_FIRST_SUMS], work[_SECOND_SUMS]
    add_rows(weights, work[_FACTS][:size], first)
    total = first[0] * UNIT * UNIT
    rows, size = work[_FACTS], 0
    for unit in range(WIDTH):
        rows[size], first[size] = SECOND + unit, first[unit]
        size += first[size] > 0
    rows[size], first[size] = BIAS, UNIT
    weighted_sum(weights, rows[: size + 1], second, first)
    for unit in range(WIDTH):
        total += max(second[unit], 0) * weights[OUTPUT, unit]
    return max(-_SUREST, min(int(total) // (UNIT**3 // SCALE), _SUREST))


@kernel(f"void(int64[:, ::1], int64[::1], {NETWORK}, int64, int64[::1])")
def evaluate_rows(rows: Ints, layout: Ints, network: Network, flags: int, results: Ints) -> None:
    for row in range(len(rows)):
        results[row] = evaluate(read(rows, row), layout, network, flags)


def network_of(weights: Weights) -> Network:
    """``weights`` with rows of their own to work in, since threads may evaluate at once."""
    return weights, np.empty((_WORK_ROWS, MOST_FACTS), np.int64)


@cache
def weights_for(family: int) -> Weights:
    with np.load(FOLDER / f"{family}.npz") as file:
        return np.ascontiguousarray(file["weights"], np.int16)


def chances(evaluations: Ints) -> NDArray[np.float64]:
    """From 0 to 1, in steps so coarse that no machine's rounding shows, and sums are exact."""
    steps: NDArray[np.float64] = np.rint(
        2**16 / (1 + np.exp(np.clip(evaluations / -SCALE, -20, 20)))
    )
    return steps / 2**16
