"""Where the tutor loses deals that could be won, and what far more thinking would gain.

The solver finds the move that lost each such deal. Then one decision of every game, picked at
random, is raced again with a hundred times the samples. The two choices are compared on fresh
samples played to the end, and the gain is multiplied by the game's number of decisions.
"""

import argparse
import bisect
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from tutor.engine.odds.haste import briskest

from tutor import Game, Rules, solve
from tutor.coach.choice import tutors_plan
from tutor.engine.odds.race import ROUNDS, standings, target
from tutor.engine.odds.samples import EFFORT, is_certain, play
from tutor.engine.plans.encoding import family, pack
from tutor.rules import DECK

NODES = 2_000_000
TIMES = 100
FRESH_SAMPLES = 4000


def follow(game):
    """Play the game out, and give the views at which a plan was picked from several."""
    decisions = []
    while plan := tutors_plan(game.view):
        scene = pack(game.view)
        if len(standings(scene)) > 1 and not is_certain(scene):
            decisions.append(game.view)
        for move in plan.line:
            game.play(move)
    return decisions


def cause(game):
    """What kind of move lost the deal, or None if it could not be won."""
    positions = game.positions
    if solve(positions[0], nodes=NODES).status != "winnable":
        return None
    lost = bisect.bisect(
        positions, False, key=lambda each: solve(each, nodes=NODES).status == "unwinnable"
    )
    if lost == len(positions):
        return "none"
    view, move = positions[lost - 1].view, game.history[lost - 1]
    if move.is_draw:
        return "a draw"
    if move.card == view.top:
        return "a pile card home" if move.is_home else "a pile card onto a column"
    return "a column card home" if move.is_home else "a run onto a column"


def gain(view, rng):
    """What the plan that wins a far longer race gains over the one that the tutor takes."""
    scene = pack(view)
    cards = np.array([card for card in range(len(DECK)) if scene.unseen >> card & 1])
    effort = EFFORT[family(scene.flags)]

    def shares(ends, count, effort):
        samples = rng.permuted(np.tile(cards, (count, 1)), axis=1)
        return np.array([play(end, samples, effort).mean() for end in ends])

    ends = [target(scene, pick) for pick in standings(scene)]
    totals, done = np.zeros(len(ends)), 0
    for samples, most in ROUNDS[family(scene.flags)]:
        totals += shares(ends, TIMES * (samples - done), effort) * (samples - done)
        best = np.argsort(-totals)[:most]
        ends, totals, done = [ends[index] for index in best], totals[best], samples
    taken = target(scene, briskest(view))
    if ends[0] == taken:
        return 0.0
    better, usual = shares([ends[0], taken], FRESH_SAMPLES, effort._replace(turns=len(DECK)))
    return better - usual


def examine(number, draw):
    game, rng = Game.deal(number, Rules(draw)), np.random.default_rng(number)
    decisions = follow(game)
    gained = len(decisions) * gain(decisions[rng.integers(len(decisions))], rng) if decisions else 0
    return None if game.won else cause(game), gained


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="how many, from deal 1")
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        found = pool.map(partial(examine, draw=args.draw), range(1, args.deals + 1))
        causes, gains = zip(*found, strict=True)
    counts = Counter(filter(None, causes))
    print(f"{counts.total()} of {args.deals} deals were winnable and lost, by:")
    for name, count in counts.most_common():
        print(f"  {count:4}  {name}")
    error = 196 * np.std(gains) / np.sqrt(len(gains))
    print(f"{TIMES} times the samples gain {100 * np.mean(gains):.1f} ± {error:.1f} points a game")


if __name__ == "__main__":
    main()
