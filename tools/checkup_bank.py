"""Remake the check-up's positions, and give each its level.

They are where simulated learners of many strengths made a mistake in a game, so they have the mix
of habits that games have. A position's level goes by how many of those learners get it wrong.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import count, cycle, islice
from statistics import fmean

from tqdm import tqdm

from benchmarks.learners import FITTED, Learner, by_habit
from tutor.engine import odds
from tutor.practice.drills.cases import Case
from tutor.practice.drills.checkup import BANK, LEVELS, Question, bank_text
from tutor.practice.drills.forks import good_case, is_readable

#: Enough for two check-ups at the top level.
AT_A_LEVEL = 16
FIRST_DEAL = 120_001
#: A learner who plays by chance answers each position this many times.
TRIES = 3


def mistakes(draw: int) -> Iterator[Case]:
    """At most one from each deal, with the pile seen, where the habits would play otherwise."""
    fallible = (learner for learner in FITTED.values() if learner.run != "habits")
    for deal, learner in zip(count(FIRST_DEAL), cycle(fallible)):
        game = learner.play(deal, draw)
        cases = (
            good_case(position, move)
            for position, move in zip(game.positions, game.history, strict=False)
            if move.card and position.hidden and position.pile_seen and is_readable(position)
            if move != by_habit(position.view)
        )
        yield from islice(filter(None, cases), 1)


def share_wrong(case: Case) -> float:
    def wrong(learner: Learner) -> float:
        seeds = range(TRIES if learner.lapses else 1)
        return fmean(not learner.answers(case.position, random.Random(seed)) for seed in seeds)

    return fmean(map(wrong, FITTED.values()))


def questions(draw: int) -> list[Question]:
    wanted = LEVELS * AT_A_LEVEL
    found = tqdm(islice(mistakes(draw), wanted), total=wanted, mininterval=20)
    return [
        Question(case.position, case.tempting, case.habit, case.mistake, 1 + place // AT_A_LEVEL)
        for place, case in enumerate(sorted(found, key=share_wrong))
    ]


def main() -> None:
    odds.warm()
    BANK.write_text(bank_text([*questions(1), *questions(3)]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
