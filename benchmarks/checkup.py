"""Whether the check-up puts simulated players in the order of their win rates.

Each player answers each position of the bank, and sittings are drawn from those answers.
"""

from __future__ import annotations

import random
from itertools import pairwise
from statistics import fmean, pstdev

from benchmarks.learners import TESTED, Learner
from benchmarks.skill import RUNS, kept
from tutor.engine import odds
from tutor.practice.drills.checkup import answered, bank, new_sitting

#: Of a player who plays by chance.
SEEDS = range(100, 106)


def scores(learner: Learner, draw: int) -> list[float]:
    seeds, rng, found = SEEDS if learner.lapses else SEEDS[:1], random.Random(0), []
    answers = {
        key: [learner.answers(each.position, random.Random(f"{key}{seed}")) for seed in seeds]
        for key, each in bank(draw).items()
    }
    for _ in range(RUNS):
        sitting = new_sitting(draw, {}, rng)
        while not sitting.finished:
            sound = rng.choice(answers[sitting.positions[len(sitting.sound)]])
            sitting = answered(sitting, sound, {}, rng)
        found.append(sitting.score)
    return found


def main() -> None:
    odds.warm()
    for draw in 1, 3:
        print(f"Draw {draw}")
        rates = {name: each["rate"] for name, each in kept()[f"tested, draw {draw}"].items()}
        found = {name: scores(TESTED[name], draw) for name in sorted(rates, key=rates.get)}
        for name, each in found.items():
            print(f"  {name:24} wins {rates[name]:.0%}: {fmean(each):.1f} (sd {pstdev(each):.1f})")
        for weaker, stronger in pairwise(found):
            ahead = fmean(a < b for a, b in zip(found[weaker], found[stronger], strict=True))
            print(f"  One check-up each puts {stronger!r} above {weaker!r}: {ahead:.0%}")


if __name__ == "__main__":
    main()
