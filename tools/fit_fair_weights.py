"""Fit the weights in tutor/engine/odds/weights.py for one family of rules, and print them.

An evolution strategy: nudge every weight at random, play the same shuffled decks with the nudge
and with its opposite, and move towards whichever won more. No numbered deal is used.
"""

import argparse

import numpy as np

from tutor.engine.cardsets import ALL
from tutor.engine.odds.encoding import LIMITED, NOBODY, SPLIT, Scene, State
from tutor.engine.odds.samples import EFFORT, play
from tutor.engine.odds.weights import FEATURES, weights_for

NUDGE, STRIDE, NUDGES_A_ROUND = 30, 7, 8


def opening(family, trips):
    """A deal of which no card has been seen."""
    state = State(0, 0, 0, 0, 0, 0, trips, 0, 28, ALL, NOBODY)
    stacks = tuple((NOBODY, depth) for depth in range(1, 8))
    return Scene(state, stacks, (NOBODY,) * 24, family | SPLIT)


def share_won(family, weights, decks):
    scenes = [opening(family, trips) for trips in ((0, 2) if family & LIMITED else (0,))]
    return np.mean([play(scene, decks, weights.round(), EFFORT[family]) for scene in scenes])


def fit(family, rounds, games, rng):
    weights = np.array(weights_for(family), float)
    history = []
    for done in range(rounds):
        slope = np.zeros(len(weights))
        for _ in range(NUDGES_A_ROUND):
            decks, nudge = shuffled(games, rng), NUDGE * rng.choice([-1, 1], len(weights))
            gain = share_won(family, weights + nudge, decks)
            slope += nudge * (gain - share_won(family, weights - nudge, decks))
        stride = STRIDE * (1 - 0.6 * done / rounds)
        weights = weights + stride * slope / (np.sqrt(np.mean(slope**2)) or 1)
        history.append(weights)
    return np.mean(history[-max(rounds // 5, 1) :], axis=0).round()


def shuffled(games, rng):
    return rng.permuted(np.tile(np.arange(52), (games, 1)), axis=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", type=int, choices=range(4), help="a column of the table")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--games", type=int, default=1000, help="for each nudge")
    args = parser.parse_args()
    rng = np.random.default_rng(args.family)
    weights = fit(args.family, args.rounds, args.games, rng)
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{weight:5.0f}  {name}")
    decks = shuffled(20_000, rng)
    before = share_won(args.family, np.array(weights_for(args.family)), decks)
    print(f"won {before:.1%} before, {share_won(args.family, weights, decks):.1%} after")


if __name__ == "__main__":
    main()
