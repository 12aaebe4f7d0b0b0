"""The check-up: ten positions that the learner has not met, played with no help."""

from __future__ import annotations

import random
import secrets
from collections import Counter
from collections.abc import Iterable

from tutor.practice.drills.cases import CHECKUP, Case, examine, stocked
from tutor.practice.learner.record import add, store, table
from tutor.practice.learner.rows import Sitting
from tutor.rules import Game
from tutor.system.times import now

POSITIONS = 10
#: One that was begun longer ago than this, in milliseconds, would mix two states of the learner.
_RESUME_WITHIN = 24 * 60 * 60 * 1000


class Checkup:
    """One sitting, taken up where it was left. Show it with ``Table(Puzzle.checkup())``."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._bank = {case.row()[0]: case for case in stocked(CHECKUP)}
        earlier = table(store().read(), "checkups", Sitting)
        for key, sitting in earlier.items():
            open_ = len(sitting.sound) < len(sitting.positions) == POSITIONS
            if open_ and now() - sitting.when < _RESUME_WITHIN and self._knows(sitting.positions):
                self._key, self.sitting = key, sitting
                return
        met = Counter(key for sitting in earlier.values() for key in sitting.positions)
        self._key = secrets.token_hex(6)
        self.sitting = Sitting([], now(), choose(self._bank, met, rng or random.Random()))

    @property
    def case(self) -> Case:
        """The position that is to be answered next."""
        return self._bank[self.sitting.positions[len(self.sitting.sound)]]

    def answer(self, mistake: Case | None) -> str | None:
        """Note the answer to ``case``. A mistake becomes a drill. Says if saving failed."""
        self.sitting = self.sitting._replace(sound=[*self.sitting.sound, mistake is None])
        missed = dict([mistake.row()]) if mistake else {}
        return add(checkups={self._key: self.sitting}, missed=missed)

    def _knows(self, keys: Iterable[str]) -> bool:
        return all(key in self._bank for key in keys)

    def __repr__(self) -> str:
        return "<Check-up: take it with Table(Puzzle.checkup())>"


def choose(bank: dict[str, Case], met: Counter[str], rng: random.Random) -> list[str]:
    """The positions met least, with the same mix of habits every time so that scores compare."""
    kinds = sorted({case.kind for case in bank.values()})
    keys = sorted(rng.sample(sorted(bank), len(bank)), key=met.__getitem__)
    by_kind = [[key for key in keys if bank[key].kind == kind] for kind in kinds]
    chosen = [key for one_of_each in zip(*by_kind, strict=False) for key in one_of_each]
    return rng.sample(chosen[:POSITIONS], POSITIONS)


def first_mistake(game: Game) -> Case | None:
    """The first mistake in an answer. This waits for the fair odds."""
    return next(filter(None, map(examine, game.positions, game.history)), None)
