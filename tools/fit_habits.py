"""Fit the weights of the habits' counts to play, and print them.

The habits play deals from 20,001. At each decision every plan is played out on a few samples.
The weights are then moved so that picking by them gains most. Each sample is noisy, but there are
hundreds of thousands. The price of a move is a matter of taste, and is not fitted.
Nor is a count whose weight in this draw is 0, so give a new one a first guess.
"""

import argparse

import numpy as np
from tqdm import trange

from tutor import Game, Rules
from tutor.coach.habits import HABITS
from tutor.coach.habits.counts import moves_taken
from tutor.coach.habits.habit import counts_of
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.scoring import plans_by
from tutor.engine import odds
from tutor.engine.odds.samples import EFFORT, play, samples_of
from tutor.engine.plans.outcomes import outcomes

FIRST_DEAL = 20_001
SAMPLES = 6
#: A score of this much more makes a plan e times as likely to be picked while fitting.
SOFTNESS = 10


def decisions(number, rules, counts):
    """For each choice of plan in one game: every plan's counts, and its share of the samples."""
    position, asked = Game.deal(number, rules).position, None
    while position.hidden and (line := habit_line(position.view)):
        view = position.view
        plans = [each.packed for each in plans_by(view, HABITS).ranked] if view.pile_seen else []
        if len(plans) > 1 and plans[0].tidy and asked != (asked := view.hidden):
            found = outcomes(plans[0].start, [plan.end for plan in plans])
            rows, effort = samples_of(plans[0].start)[:SAMPLES], EFFORT[rules.draw == 3]
            shares = [play(plan.scene(), rows, effort._replace(turns=3)).mean() for plan in plans]
            yield np.array([[c.tally(each) for c in counts] for each in found]), np.array(shares)
        for move in line:
            position = position.after(move)


def fitted(weights, tallies, shares, starts):
    """Ascent on the mean share of the plan picked, with the spread of the scores held fixed."""
    sizes = np.diff([*starts, len(shares)])

    def by_decision(values):
        return np.repeat(np.add.reduceat(values, starts), sizes, axis=0)

    tallies = tallies - by_decision(tallies) / np.repeat(sizes, sizes)[:, None]
    spread = tallies.T @ tallies / len(tallies) + 1e-3 * np.eye(len(weights))
    size, step = weights @ spread @ weights, 0
    for _ in range(200):
        picked = np.exp(tallies @ weights / SOFTNESS)
        picked /= by_decision(picked)
        slope = tallies.T @ (picked * (shares - by_decision(picked * shares))) / len(starts)
        step = 0.7 * step + np.linalg.solve(spread, slope)
        weights = weights + 300 * step
        weights *= np.sqrt(size / (weights @ spread @ weights))
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--deals", type=int, default=3000)
    args = parser.parse_args()
    odds.warm()
    three = args.draw == 3
    counts = [c for c in counts_of(HABITS) if c.weights[three] and c.of is not moves_taken]
    deals = trange(FIRST_DEAL, FIRST_DEAL + args.deals, disable=None)
    found = [each for number in deals for each in decisions(number, Rules(args.draw), counts)]
    tallies, shares = map(np.concatenate, zip(*found, strict=True))
    starts = np.cumsum([0, *(len(each) for _, each in found[:-1])])
    weights = np.array([count.weights[three] for count in counts], float)
    for count, weight in zip(counts, fitted(weights, tallies, shares, starts), strict=True):
        print(f"{count.of.__name__}: {count.weights[three]} now, fitted {weight:.1f}")


if __name__ == "__main__":
    main()
