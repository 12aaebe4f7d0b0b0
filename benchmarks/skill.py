"""How near ``progress().skill`` comes to the real win rate of simulated players, after 20 games.

Grading a game takes about a second, so the games are played once, kept in skill-games.json, and
resampled. After a change to the tutor, play them again with --play.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import fmean, pstdev

import numpy as np

from benchmarks.learners import FITTED, ON_EASY_DEALS, TESTED, Learner
from tutor import PRACTICE, Game, evidence
from tutor.experiments.evidence.runs import WON, Run
from tutor.practice.drills.cases import CHECKUP, stocked
from tutor.practice.drills.checkup import POSITIONS, choose, first_mistake
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.skill import FIT, GAMES, Fit, estimate, measure, step_of
from tutor.practice.rated import levels

KEPT = Path(__file__).with_name("skill-games.json")
#: Each group's players, and the deal that its nth player gets for a game.
GROUPS: dict[str, tuple[dict[str, Learner], Callable[[int, int], int]]] = {
    "fitted": (FITTED, lambda player, game: 200_001 + 1000 * player + game),
    "tested": (TESTED, lambda player, game: 400_001 + 1000 * player + game),
    # Free play deals these unless it is told otherwise.
    "easy": (ON_EASY_DEALS, lambda player, game: levels(PRACTICE)["easy"][game]),
}
RATE_DEALS = range(300_001, 300_801)
RUNS = 2000


def real_rate(learner: Learner) -> float:
    if learner.run:
        return fmean(mark == WON for mark in Run(learner.run).shipped())
    return fmean(learner.play(number).won for number in RATE_DEALS)


def graded(game: Game) -> list[float]:
    """The loss, the stake, and the plain sum of the costs."""
    steps = [step_of(p.view, move) for p, move in zip(game.positions, game.history, strict=False)]
    row = measure(steps, 0)
    return [round(sum(row.lost.values()), 3), row.stake, round(sum(s.cost.value for s in steps), 3)]


def play(group: str, games: int) -> None:
    """Bring each player of ``group`` up to that many games. Delete its entry to start afresh."""
    kept, (learners, deal) = json.loads(KEPT.read_text(encoding="utf-8")), GROUPS[group]
    players = kept.setdefault(group, {})
    for played in range(games):
        for index, (name, learner) in enumerate(learners.items()):
            if name not in players:
                players[name] = {"rate": real_rate(learner), "games": []}
            if len(players[name]["games"]) == played:
                players[name]["games"].append(graded(learner.play(deal(index, played))))
        KEPT.write_text(json.dumps(kept, separators=(",", ":")) + "\n", encoding="utf-8")


def fit(players: dict) -> Fit:
    games = [np.array(player["games"]) for player in players.values()]
    real = np.array([player["rate"] for player in players.values()])
    losses = np.array([each[:, 0].sum() / each[:, 1].sum() for each in games])
    slope, start = np.polyfit(losses, real, 1)
    noise = fmean(map(_noise, games, losses))
    misfit = pstdev(start + slope * losses - real)
    best = evidence("players").rates["tutor"].value
    return Fit(*(round(float(x), 3) for x in (best, start, -slope, noise, misfit)))


def _noise(games: np.ndarray, loss: float) -> float:
    return ((games[:, 0] - loss * games[:, 1]) ** 2).sum() / games[:, 0].sum()


def test(players: dict) -> None:
    rng, covered = random.Random(0), []
    print(f"{'player':28} games  real  skill  error  covered  width  error of the plain sum")
    for name, player in players.items():
        real = player["rate"]
        runs = [rng.choices(player["games"], k=GAMES) for _ in range(RUNS)]
        found = [estimate([Measured(0, 0, g[1], {"": g[0]}) for g in run]) for run in runs]
        covered.append(fmean(each.low <= real <= each.high for each in found))
        plain = fmean(abs(FIT.best - fmean(game[2] for game in run) - real) for run in runs)
        print(
            f"{name:28} {len(player['games']):5} {real:5.0%} {fmean(c.value for c in found):6.0%} "
            f"{100 * fmean(abs(c.value - real) for c in found):6.1f} {covered[-1]:8.1%} "
            f"{100 * fmean(c.high - c.low for c in found):6.1f} {100 * plain:6.1f}"
        )
    print(f"Covered, over all the players: {fmean(covered):.1%}")


def is_sound(learner: Learner, start: Game, rng: random.Random) -> bool:
    game = start.copy()
    while game.view.hidden == start.view.hidden:
        if len(game.history) > 150 or (move := learner.move(game.view, rng)) is None:
            return False
        game.play(move)
    return first_mistake(game) is None


def check_up() -> None:
    """Each player answers every position once. Check-ups are drawn from those answers."""
    bank, rng, scores = {case.row()[0]: case for case in stocked(CHECKUP)}, random.Random(0), {}
    for name, learner in TESTED.items():
        sound = {key: is_sound(learner, Game(case.position), rng) for key, case in bank.items()}
        scores[name] = [sum(map(sound.get, choose(bank, Counter(), rng))) for _ in range(RUNS)]
        print(f"{name:28} {fmean(scores[name]):.1f} of {POSITIONS} (sd {pstdev(scores[name]):.1f})")
    for weaker, stronger in pairwise(scores):
        ahead = fmean(a < b for a, b in zip(scores[weaker], scores[stronger], strict=True))
        print(f"One check-up each puts {stronger!r} above {weaker!r}: {ahead:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", type=int, metavar="GAMES", help="first play this many for each")
    parser.add_argument("--fit", action="store_true", help="fit the constants, on other players")
    parser.add_argument("--check-up", action="store_true", help="give the players the check-up")
    parser.add_argument("--easy", action="store_true", help="test on easy deals, not shuffles")
    args = parser.parse_args()
    if args.check_up:
        return check_up()
    group = "fitted" if args.fit else "easy" if args.easy else "tested"
    if args.play:
        play(group, args.play)
    players = json.loads(KEPT.read_text(encoding="utf-8"))[group]
    if args.fit:
        print(fit(players))
    return test(players)


if __name__ == "__main__":
    main()
