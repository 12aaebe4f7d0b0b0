"""How long a review takes, how often it blames the tutor, and whether its grades are real.

uv run python benchmarks/review.py --games 100
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from tutor import Game, Move, Rules, rank_moves, review, solve
from tutor.coach.analysis import analyse
from tutor.coach.habits.players import beginner
from tutor.coach.review import judge
from tutor.engine import odds, solver
from tutor.rules import DRAW

FIRST_DEAL = 700_001
LENGTH = 150
NODES = 200_000


def tutor_plays(game: Game) -> Game:
    while choice := analyse(game.view).plan:
        for move in choice.line:
            game.play(move)
    return game


def learner_plays(number: int, rules: Rules) -> Game:
    """Up to 150 moves by a slow learner, who often draws and otherwise plays whatever fits."""
    game, rng = Game.deal(number, rules), random.Random(number)
    while len(game.history) < LENGTH and not (game.won or game.stuck):
        move = DRAW if game.view.can_draw and rng.random() < 0.6 else beginner(game.view)
        game.play(move or rng.choice(game.legal_moves()))
    return game


def time_reviews(deals: range, rules: Rules) -> None:
    seconds, walls, full, outcomes = [], [], 0, Counter[str]()
    for number in deals:
        game = learner_plays(number, rules)
        start, wall = time.process_time(), time.perf_counter()
        outcomes[review(game).outcome] += 1
        seconds.append(time.process_time() - start)
        walls.append(time.perf_counter() - wall)
        full += len(game.history) == LENGTH
    print(
        f"  a learner's games, {full} of them {LENGTH} moves long: {dict(outcomes.most_common())}"
    )
    for clock, times in (("CPU", seconds), ("wall", walls)):
        middle, slowest = statistics.median(times), max(times)
        print(f"    {clock} time: median {middle:.1f} s, slowest {slowest:.1f} s (target 10 s)")


def review_the_tutor(games: list[Game]) -> None:
    reviews = [review(game) for game in games]
    blamed = sum(bool(found.mistakes) for found in reviews)
    outcomes = Counter(found.outcome for found in reviews)
    print(f"  the tutor's games with a mistake: {blamed} of {len(games)} (target 5% at most)")
    print(f"    {dict(outcomes.most_common())}")


def other_moves(game: Game, tries: int) -> Iterator[tuple[Game, Move]]:
    """Some card moves that the tutor passed over, but no pointless ones, each with its game."""
    others = [
        (index, advice.move)
        for index, (position, own) in enumerate(zip(game.positions, game.history, strict=False))
        if position.hidden
        for advice in rank_moves(position)
        if advice.move not in (own, DRAW) and not advice.pointless
    ]
    for index, move in random.Random(game.number).sample(others, min(tries, len(others))):
        trial = game.copy()
        for _ in game.history[index:]:
            trial.undo()
        yield trial, move


def check_grades(games: list[Game], tries: int) -> None:
    """Hold grades against what they never see: the solver, and how the real deal plays out."""
    fatal, lost, said = defaultdict(list), defaultdict(list), defaultdict(list)
    for game in games:
        played_on = set()
        for trial, move in other_moves(game, tries):
            decision = judge(trial, move)
            grade = "sound" if decision.sound else decision.grade
            winnable = solve(trial, nodes=NODES).status == "winnable"
            trial.play(move)
            if winnable:
                fatal[grade].append(solve(trial, nodes=NODES).status == "unwinnable")
            if grade not in played_on:  # one for each deal, so that the trials are independent
                played_on.add(grade)
                lost[grade].append(game.won - tutor_plays(trial).won)
                said[grade].append(decision.cost.value)
    for grade, changes in sorted(lost.items()):
        spread = 196 * statistics.pstdev(changes) / len(changes) ** 0.5
        print(
            f"  other moves graded {grade}: {sum(fatal[grade])} of {len(fatal[grade])} lose a "
            f"winnable deal; {len(changes)} played on were said to cost "
            f"{100 * statistics.mean(said[grade]):.0f} points, and cost "
            f"{100 * statistics.mean(changes):.0f} ± {spread:.0f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="deals for each draw")
    parser.add_argument("--tries", type=int, default=20, help="other moves tried in each deal")
    parser.add_argument("--draw", type=int, choices=(1, 3), help="only this draw")
    args = parser.parse_args()
    solver.warm()
    odds.warm()
    deals = range(FIRST_DEAL, FIRST_DEAL + args.games)
    for rules in map(Rules, [args.draw] if args.draw else [1, 3]):
        print(f"{rules}, {args.games} deals from {FIRST_DEAL}", flush=True)
        time_reviews(deals, rules)
        games = [tutor_plays(Game.deal(number, rules)) for number in deals]
        review_the_tutor(games)
        check_grades(games, args.tries)


if __name__ == "__main__":
    main()
