"""Whether the tutor speaks with one voice, and whether its reasons name a card.

It follows ``hint`` through some deals, and counts the hints that are silent or too long.
Then a careless player, who follows the tutor but one time in seven plays any card that fits,
plays others, and each mistake that the tutor finds is checked for a cause.

uv run python benchmarks/voice.py [--deals 100] [--careless 200] [--show 20]
"""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tutor import Game, Rules, hint, rank_moves
from tutor.coach.analysis import Grade, analyse
from tutor.words.grammar import word_count

FIRST_DEAL = 700_001
CARELESS = 1 / 7


def followed(draw, number):
    game, seen, told = Game.deal(number, Rules(draw)), Counter(), []
    while advice := hint(game):
        top = rank_moves(game)[0].move == advice.move
        seen.update(positions=1, silent=not top and not advice.misses)
        seen.update(long=word_count(str(advice)) > 45)
        if len(rank_moves(game)) > 1:
            told.append(f"{game.view}\n{advice}\n")
        game.play(advice.move)
    return seen, told


def careless(draw, number):
    game, seen, told = Game.deal(number, Rules(draw)), Counter(), []
    dice = random.Random(number)
    while (analysis := analyse(game.view)).move and game.view.hidden:
        move, fitting = analysis.move, [m for m in game.legal_moves() if not m.is_draw]
        if fitting and dice.random() < CARELESS:
            move = dice.choice([*fitting, *game.legal_moves()[-1:]])
        candidate = analysis.as_played(move)
        if candidate.grade is Grade.MISTAKE:
            seen.update(mistakes=1, named=candidate.cause is not None)
            told.append(
                f"{game.view}\n{move}: {candidate.diagnosis.text} [{candidate.diagnosis.name}]\n"
            )
        game.play(move)
    return seen, told


def run(pool, play, draw, deals, show):
    seen, told = Counter(), []
    for counts, said in pool.map(partial(play, draw), range(FIRST_DEAL, FIRST_DEAL + deals)):
        seen += counts
        told += said
    print(*random.Random(draw).sample(told, min(show, len(told))), sep="\n", end="")
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--careless", type=int, default=200)
    parser.add_argument("--draws", type=int, nargs="+", default=[1, 3])
    parser.add_argument("--show", type=int, default=0, help="print so many of each, to read")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        for draw in args.draws:
            if seen := run(pool, followed, draw, args.deals, args.show):
                print(
                    f"Draw {draw}: of {seen['positions']} hints, {seen['silent']} pass over the"
                    f" top row in silence, and {seen['long']} run past 45 words."
                )
            if seen := run(pool, careless, draw, args.careless, args.show):
                print(
                    f"Draw {draw}: {seen['named'] / seen['mistakes']:.1%} of {seen['mistakes']}"
                    f" mistakes in {args.careless} careless games name the card that is harmed."
                )


if __name__ == "__main__":
    main()
