"""Teach the network of one family of rules by self-play, and write it into the package.

The evaluation of each plan played is moved towards those that came after it, and the result:
TD(lambda), with Adam. Rounding differs between processors, so another gives another network.
"""

import argparse

import numba
import numpy as np
from tqdm import trange

from tools.self_play import room_for, seed, self_play
from tutor.engine.jit import WIDTH
from tutor.engine.odds.evaluation import (
    BIAS,
    FOLDER,
    OUTPUT,
    ROWS,
    SECOND,
    UNIT,
    network_of,
    weights_for,
)
from tutor.engine.plans.encoding import SPLIT

#: Games in a round, after which the player gets the new weights, and tables in one step of Adam.
GAMES, BATCH = 1000, 1024
#: By family: rounds, the first learning rate, and the player's patience.
SCHEDULES = [(2500, 0.0012, 20), (4000, 0.0012, 30), (400, 0.0015, 4), (600, 0.0015, 4)]
#: The rounds that measure a network, and the patience there.
TRIALS, TRIAL_PATIENCE = 40, 30


@numba.njit(fastmath=True, inline="always")
def forward(weights, facts, first, second):
    """The log odds for one table's facts. The two layers are left in ``first`` and ``second``."""
    width = weights.shape[1]
    first[:] = 0
    for fact in facts:
        row = weights[fact]
        for unit in range(WIDTH):
            first[unit] += row[unit]
    for unit in range(width):
        second[unit] = weights[BIAS, unit]
    for source in range(WIDTH):
        if first[source] > 0:
            for unit in range(width):
                second[unit] += first[source] * weights[SECOND + source, unit]
    total = first[0]
    for unit in range(width):
        total += max(second[unit], np.float32(0)) * weights[OUTPUT, unit]
    return total


@numba.njit(fastmath=True)
def learn(weights, means, squares, facts, sizes, targets, order, rate):
    """One pass of Adam over the tables, on the log loss."""
    slopes, width = np.zeros_like(weights), weights.shape[1]
    first, second = np.empty(width, np.float32), np.empty(width, np.float32)
    back = np.empty(width, np.float32)
    zero = np.float32(0)
    for done, table in enumerate(order):
        total = forward(weights, facts[table, : sizes[table]], first, second)
        error = np.float32(1 / (1 + np.exp(-total)) - targets[table])
        for unit in range(width):
            slopes[OUTPUT, unit] += error * max(second[unit], zero)
            second[unit] = error * weights[OUTPUT, unit] * (second[unit] > 0)
            slopes[BIAS, unit] += second[unit]
        for source in range(WIDTH):
            passed = zero
            if first[source] > 0:
                for unit in range(width):
                    passed += second[unit] * weights[SECOND + source, unit]
                    slopes[SECOND + source, unit] += second[unit] * first[source]
            back[source] = passed
        back[0] += error
        for index in range(sizes[table]):
            row = slopes[facts[table, index]]
            for unit in range(width):
                row[unit] += back[unit]
        if done % BATCH == BATCH - 1:
            adam(weights.ravel(), means.ravel(), squares.ravel(), slopes.ravel(), np.float32(rate))


@numba.njit(fastmath=True, error_model="numpy")
def adam(weights, means, squares, slopes, rate):
    """The floor under the root keeps rare facts from large steps, and the decay lets them fade."""
    f = np.float32
    for index in range(len(weights)):
        slope = slopes[index] + f(1e-12)
        means[index] += f(0.1) * (slope - means[index])
        squares[index] += f(0.002) * (slope * slope - squares[index])
        step = means[index] / np.sqrt(squares[index] + f(1e-4))
        weights[index] -= rate * (step + f(0.01) * weights[index])
        slopes[index] = 0


def untrained(rng):
    weights = np.zeros((ROWS, WIDTH), np.float32)
    # The first facts are those of the twins, which every table has.
    weights[: 26 * 36] = rng.normal(0, 0.1, (26 * 36, WIDTH))
    weights[SECOND:] = rng.normal(0, WIDTH**-0.5, (ROWS - SECOND, WIDTH))
    return weights


def whole(weights):
    return np.rint(weights * UNIT).astype(np.int16)


def fit(family, rounds, rate, patience):
    rng, tables = np.random.default_rng(family), room_for(GAMES)
    seed(family + 4 * rounds)
    weights = untrained(rng)
    means, squares = np.zeros_like(weights), np.ones_like(weights)
    for done in trange(1, rounds + 1, disable=None):
        network = network_of(whole(weights))
        size, _ = self_play(network, family | SPLIT, GAMES, patience, True, *tables)
        learn(
            weights,
            means,
            squares,
            *tables,
            rng.permutation(size),
            rate * (1 - done / (rounds + 1)),
        )
    return whole(weights)


def share_won(family):
    network, tables, shares = network_of(weights_for(family)), room_for(GAMES), []
    for trial in range(TRIALS):
        seed(trial)
        shares.append(self_play(network, family | SPLIT, GAMES, TRIAL_PATIENCE, False, *tables)[1])
    return np.mean(shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", type=int, choices=range(4), help="+1 for draw 3, +2 for trips")
    parser.add_argument("--rounds", type=int, help=f"of {GAMES} games; 0 only measures")
    args = parser.parse_args()
    rounds, rate, patience = SCHEDULES[args.family]
    if rounds := rounds if args.rounds is None else args.rounds:
        weights = fit(args.family, rounds, rate, patience)
        np.savez_compressed(FOLDER / f"{args.family}.npz", weights=weights)
    print(f"It wins {share_won(args.family):.1%} of {TRIALS * GAMES:,} shuffles.")


if __name__ == "__main__":
    main()
