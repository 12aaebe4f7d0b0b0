"""Fit one curve of tutor/engine/odds/calibration.py on games that the tutor plays, and print it.

A win or a loss is mostly luck, so it would take thousands of games to fit on that alone. Here
the luck of each new card is measured, as the quick player's share of the samples after seeing it
less the share before, and taken off the result. Luck averages nought, so nothing is biased.
"""

import argparse
import time

import numpy as np

from tutor import Game, Rules
from tutor.coach.choice import tutors_line
from tutor.engine import odds
from tutor.engine.odds import samples
from tutor.engine.odds.calibration import terms
from tutor.engine.odds.samples import EFFORT, FRESH, SAMPLES, is_certain, samples_of, wins
from tutor.engine.plans.encoding import family, pack

#: Deals 1 to 5,000 are kept for measuring.
FIRST_DEAL = 20_001


def share(view, sooner=0):
    """``sooner`` cuts the samples short by so many more turned cards."""
    scene = pack(view)
    if is_certain(scene):
        return wins(scene, 0, 1)[0]
    effort = EFFORT[family(scene.flags)]
    rows = samples_of(scene)[SAMPLES:][:FRESH]
    return samples.play(scene, rows, effort._replace(turns=effort.turns - sooner)).mean()


def play(game):
    """A game's result without its luck, and the terms and such a result at each new card."""
    position, steps = game.position, []
    while line := tutors_line(position.view):
        start = position.view
        for move in line:
            expected, position = position.view.after(move), position.after(move)
        if expected.awaits_card:
            # Both stop at the same card, or looking further would pass for luck.
            shown = pack(expected).state.hidden - pack(position.view).state.hidden
            steps.append((start, share(expected), share(position.view, shown)))
    result, rows = float(position.won), []
    for view, before, after in reversed(steps):
        result -= after - before
        if 0 < before < 1:
            rows.append((*terms(before, view), result))
    return result, rows


def logistic_fit(rows):
    """Newton's method. A light pull towards no correction settles any term that never varies."""
    inputs, results = rows[:, :-1], rows[:, -1]
    plain = np.eye(inputs.shape[1])[0]
    curve = plain.copy()
    for _ in range(30):
        chance = 1 / (1 + np.exp(-inputs @ curve))
        slope = inputs.T @ (results - chance) - 0.1 * (curve - plain)
        bend = (inputs.T * chance * (1 - chance)) @ inputs + 0.1 * np.eye(len(curve))
        curve += np.linalg.solve(bend, slope)
    return curve, chance


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--trips", type=int, nargs="+", default=[None], help="taken by turns")
    parser.add_argument("--deals", type=int, default=200)
    args = parser.parse_args()
    odds.warm()
    began = time.process_time()
    rules = [Rules(args.draw, trips) for trips in args.trips]
    games = [play(Game.deal(FIRST_DEAL + n, rules[n % len(rules)])) for n in range(args.deals)]
    results = np.array([result for result, _ in games])
    rows = np.array([row for _, rows in games for row in rows])
    curve, fitted = logistic_fit(rows)
    error = 1.96 * results.std() / np.sqrt(len(results))
    print(f"{args.deals} games in {time.process_time() - began:.0f} s of CPU time")
    print(f"wins, less luck: {results.mean():.1%} ± {error:.1%}")
    print("curve:", tuple(curve.round(2).tolist()))
    for band in np.unique(bands := (fitted * 5).astype(int)):
        chosen = bands == band
        print(f"stated {fitted[chosen].mean():.1%}, won {rows[chosen, -1].mean():.1%}")


if __name__ == "__main__":
    main()
