"""How many lost deals have a cause, how large their knots are, and how long one takes to find.

    uv run python -m benchmarks.causes [--deals N] [--first N] [--moves N]

With ``--moves``, each game is first played that far by the habits. Times are the processor's.
"""

import argparse
import time

import numpy as np

from tutor import Game, Rules
from tutor.coach.hints import habit_hint
from tutor.engine.solver import solve, warm

NODES = 2_000_000


def position_of(number, rules, moves):
    game = Game.deal(number, rules)
    for _ in range(moves):
        if advice := habit_hint(game):
            game.play(advice.move)
    return game.position


def report(rules, deals, moves):
    verdicts = (solve(position_of(number, rules, moves), nodes=NODES) for number in deals)
    sizes, times, undecided = [], [], 0
    for verdict in verdicts:
        undecided += verdict.status == "unknown"
        if verdict.status == "unwinnable":
            start = time.process_time()
            sizes.append(len(verdict.knot.obstacles) if verdict.knot else np.inf)
            times.append(1000 * (time.process_time() - start))
    sizes = np.array(sizes)
    print(f"{rules}: {len(sizes)} lost of {len(deals)}, {undecided} undecided")
    print(f"  with a knot: {np.mean(np.isfinite(sizes)):.1%}")
    for most in (3, 6, 10):
        print(f"  of at most {most} obstacles: {np.mean(sizes <= most):.1%}")
    print(f"  time to find it: median {np.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=5000, help="how many deals")
    parser.add_argument("--first", type=int, default=800_001, help="the first deal")
    parser.add_argument("--moves", type=int, default=0, help="moves to play first")
    args = parser.parse_args()
    warm()
    for draw in (1, 3):
        report(Rules(draw), range(args.first, args.first + args.deals), args.moves)


if __name__ == "__main__":
    main()
