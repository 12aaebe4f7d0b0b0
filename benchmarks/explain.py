"""How long the explainer takes to rank a position, under each family of rules.

uv run python benchmarks/explain.py [--deals 20]
"""

import argparse
import statistics
import time

from tutor import Game, Rules, rank_moves
from tutor.coach.hints import habit_hint

RULES = [Rules(), Rules(3), Rules(trips=3), Rules(take_back=True), Rules(3, take_back=True)]


def milliseconds(rules, deals):
    for number in range(300_001, 300_001 + deals):
        game = Game.deal(number, rules)
        while True:
            began = time.process_time()
            rank_moves(game).text(solver=False)
            yield 1000 * (time.process_time() - began)
            if not (advice := habit_hint(game)):
                break
            game.play(advice.move)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=20)
    deals = parser.parse_args().deals
    for rules in RULES:
        times = list(milliseconds(rules, deals))
        print(
            f"{rules}: {len(times)} positions, median {statistics.median(times):.1f} ms, "
            f"95% under {statistics.quantiles(times, n=20)[-1]:.1f} ms, slowest {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
