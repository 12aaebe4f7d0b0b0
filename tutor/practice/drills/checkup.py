"""The check-up: ten positions played with no help, each chosen by the answers before it."""

from __future__ import annotations

import json
import random
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.practice.drills.cases import Case, examine, position_of
from tutor.practice.learner.record import add, store, table
from tutor.practice.learner.recording import missed_row
from tutor.practice.learner.rows import Missed, Sitting
from tutor.rules import Game, Move, Position, Rules
from tutor.system.times import now

POSITIONS, LEVELS = 10, 4
#: Found and given their levels by ``tools/checkup_bank.py``.
BANK = Path(__file__).with_name("checkup.jsonl")
#: One that was begun longer ago than this, in milliseconds, would mix two states of the learner.
_RESUME_WITHIN = 24 * 60 * 60 * 1000


class Question(NamedTuple):
    position: Position
    #: A mistake that can be made in it, and the keys of its habit and its name.
    tempting: Move
    habit: str
    mistake: str
    level: int

    def row(self) -> tuple[str, Missed]:
        return missed_row(self.position, self.tempting, self.habit, self.mistake, own=False)


class Checkup:
    """One sitting, taken up where it was left. Show it with ``Table(Puzzle.checkup())``."""

    def __init__(self, draw: int | None = None, rng: random.Random | None = None) -> None:
        self._rng = rng or random.Random()
        earlier = table(store().read(), "checkups", Sitting)
        self._met = Counter(key for sitting in earlier.values() for key in sitting.positions)
        begun = [
            (key, sitting)
            for key, sitting in earlier.items()
            if draw in (None, sitting.draw) and _can_resume(sitting)
        ]
        self._key, self.sitting = max(begun, key=lambda pair: pair[1].when, default=None) or (
            secrets.token_hex(6),
            new_sitting(Rules(draw=1 if draw is None else draw).draw, self._met, self._rng),
        )

    @property
    def question(self) -> Question:
        """The position that is to be answered next."""
        return bank(self.sitting.draw)[self.sitting.positions[len(self.sitting.sound)]]

    def answer(self, mistake: Case | Question | None) -> str | None:
        """Note the answer to ``question``. A mistake becomes a drill. Says if saving failed."""
        self.sitting = answered(self.sitting, mistake is None, self._met, self._rng)
        missed = dict([mistake.row()]) if mistake else {}
        return add(checkups={self._key: self.sitting}, missed=missed)

    def __repr__(self) -> str:
        return "<Check-up: take it with Table(Puzzle.checkup())>"


def _can_resume(sitting: Sitting) -> bool:
    shape = (len(sitting.positions), sitting.levels) == (POSITIONS, LEVELS)
    if not shape or len(sitting.sound) >= POSITIONS or now() - sitting.when >= _RESUME_WITHIN:
        return False
    return sitting.positions[len(sitting.sound)] in bank(sitting.draw)


def new_sitting(draw: int, met: Mapping[str, int], rng: random.Random) -> Sitting:
    return _with_next(Sitting([], now(), [""] * POSITIONS, draw, LEVELS), met, rng)


def answered(sitting: Sitting, sound: bool, met: Mapping[str, int], rng: random.Random) -> Sitting:
    sitting = sitting._replace(sound=[*sitting.sound, sound])
    return sitting if sitting.finished else _with_next(sitting, met, rng)


def _with_next(sitting: Sitting, met: Mapping[str, int], rng: random.Random) -> Sitting:
    """At the level reached, a position that has been met least, on a habit asked least."""
    questions, level = bank(sitting.draw), sitting.level
    asked = Counter(questions[key].habit for key in sitting.positions if key in questions)
    keys = [
        k for k, each in questions.items() if each.level == level and k not in sitting.positions
    ]
    rng.shuffle(keys)
    positions = list(sitting.positions)
    positions[len(sitting.sound)] = min(
        keys, key=lambda key: (met.get(key, 0), asked[questions[key].habit])
    )
    return sitting._replace(positions=positions)


def first_mistake(game: Game) -> Case | None:
    """The first mistake in an answer. This waits for the fair odds."""
    return next(filter(None, map(examine, game.positions, game.history)), None)


@cache
def bank(draw: int) -> dict[str, Question]:
    """The positions of one draw, by their keys."""
    lines = map(json.loads, BANK.read_text(encoding="utf-8").splitlines())
    questions = (_read(**line) for line in lines if line["rules"].get("draw", 1) == draw)
    return {question.row()[0]: question for question in questions}


def bank_text(questions: Iterable[Question]) -> str:
    return "".join(json.dumps(_written(question)) + "\n" for question in questions)


def _written(question: Question) -> dict[str, Any]:
    row = question.row()[1]._asdict()
    del row["when"], row["own"]
    return {"level": question.level} | row


def _read(level: int, **fields: Any) -> Question:
    row = Missed(when=0, own=False, **fields)
    return Question(*position_of(row), row.habit, row.mistake, level)
