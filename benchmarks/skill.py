"""How near ``progress().skills`` comes to the real win rate of simulated players, after 20 games.

Grading a game takes about half a second, so the games are played once, kept in skill-games.json,
and resampled. After a change to the tutor, delete that file and play them again with --play.
"""

from __future__ import annotations

import argparse
import json
import random
from pathlib import Path
from statistics import fmean, pstdev

import numpy as np

from benchmarks.learners import FITTED, TESTED, Learner
from tutor import Game, Rules
from tutor.engine import odds
from tutor.experiments.evidence.runs import WON, Run
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.skill import FITS, GAMES, Fit, estimate, measure, step_of

KEPT = Path(__file__).with_name("skill-games.json")
#: Each group's players, and the first deal of the first. Each next player starts 1,000 later.
GROUPS = {"fitted": (FITTED, 200_001), "tested": (TESTED, 400_001)}
RATE_DEALS = range(300_001, 300_196)
RUNS = 2000


def shipped_rate(player: str, draw: int) -> float:
    return fmean(mark == WON for mark in Run(player, Rules(draw=draw)).shipped())


def real_rate(learner: Learner, draw: int) -> float:
    if learner.run:
        return shipped_rate(learner.run, draw)
    return fmean(learner.play(number, draw).won for number in RATE_DEALS)


def graded(game: Game) -> list[float]:
    """The loss and the stake."""
    steps = [step_of(p.view, move) for p, move in zip(game.positions, game.history, strict=False)]
    row = measure(steps, 0)
    return [round(sum(row.lost.values()), 3), row.stake]


def kept() -> dict:
    return json.loads(KEPT.read_text(encoding="utf-8")) if KEPT.exists() else {}


def play(group: str, draw: int, games: int) -> None:
    """Bring each player of ``group`` up to that many games."""
    data, (learners, first) = kept(), GROUPS[group]
    players = data.setdefault(f"{group}, draw {draw}", {})
    for index, (name, learner) in enumerate(learners.items()):
        player = players.get(name) or {"rate": real_rate(learner, draw), "games": []}
        deals = range(first + 1000 * index, first + 1000 * index + games)[len(player["games"]) :]
        player["games"] += [graded(learner.play(deal, draw)) for deal in deals]
        players[name] = player
        KEPT.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")


def fit(players: dict, draw: int) -> Fit:
    games = [np.array(player["games"]) for player in players.values()]
    real = np.array([player["rate"] for player in players.values()])
    losses = np.array([each[:, 0].sum() / each[:, 1].sum() for each in games])
    best = shipped_rate("tutor", draw)
    # Weighted by the rate, so that an error counts in points and not in proportion.
    _, start = np.polyfit(losses, np.log(real), 1, w=real)
    # Play that gives up nothing is the tutor's, so the curve starts no lower.
    top = max(np.exp(start), best)
    slope = (real**2 * losses * np.log(top / real)).sum() / (real**2 * losses**2).sum()
    noise = fmean(map(_noise, games, losses))
    misfit = pstdev(top * np.exp(-slope * losses) - real)
    return Fit(*(round(float(x), 3) for x in (best, top, slope, noise, misfit)))


def _noise(games: np.ndarray, loss: float) -> float:
    return ((games[:, 0] - loss * games[:, 1]) ** 2).sum() / games[:, 0].sum()


def test(players: dict, constants: Fit) -> None:
    rng = random.Random(0)
    print(f"{'player':28} games  real  skill  error  covered  width")
    for name, player in players.items():
        real = player["rate"]
        games = [Measured(0, 0, stake, {"": loss}) for loss, stake in player["games"]]
        found = [estimate(rng.choices(games, k=GAMES), constants) for _ in range(RUNS)]
        print(
            f"{name:28} {len(games):5} {real:5.0%} {fmean(c.value for c in found):6.0%} "
            f"{100 * fmean(abs(c.value - real) for c in found):6.1f} "
            f"{fmean(c.low <= real <= c.high for c in found):8.1%} "
            f"{100 * fmean(c.high - c.low for c in found):6.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", type=int, metavar="GAMES", help="first play this many for each")
    parser.add_argument("--fit", action="store_true", help="fit the constants, on other games")
    args = parser.parse_args()
    group = "fitted" if args.fit else "tested"
    for draw, shipped in FITS.items():
        if args.play:
            odds.warm()
            play(group, draw, args.play)
        players = kept()[f"{group}, draw {draw}"]
        constants = fit(players, draw) if args.fit else shipped
        print(f"Draw {draw}: {constants}")
        test(players, constants)


if __name__ == "__main__":
    main()
