"""A case: a position, a mistake that can be made in it, and what the tutor says of that."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.coach.analysis import Grade, analyse
from tutor.practice.learner.recording import missed_row
from tutor.practice.learner.rows import Missed
from tutor.practice.topics import PILE, TOPICS, stored_keys
from tutor.rules import PRACTICE, Move, Position
from tutor.rules.formats import read_position
from tutor.rules.move_lists import read_moves, write_moves
from tutor.rules.notation import legal_move
from tutor.rules.reach import Line
from tutor.words.needs import line_of

#: What drills can be asked for: each habit, and the sixth mistake.
KINDS = (*TOPICS, PILE)
#: Found beforehand by ``tools/stock_drills.py``, so that a table can open before the odds load.
DRILLS, CHECKUP = (Path(__file__).with_name(f"{name}.jsonl") for name in ("stock", "checkup"))


class Case(NamedTuple):
    position: Position
    tempting: Move
    #: The keys of the habit to blame and of the mistake, as ``topics.stored_keys`` gives them.
    habit: str
    mistake: str
    #: The tutor's plan, and why the tempting move is worse.
    answer: Line
    fault: str
    #: Whether ``fault`` names the card that is harmed.
    concrete: bool

    @property
    def kind(self) -> str:
        return PILE if (self.habit, self.mistake) == ("hidden", PILE) else self.habit

    def row(self) -> tuple[str, Missed]:
        """How it is kept in a learner's record, and under which key."""
        return missed_row(self.position, self.tempting, self.habit, self.mistake, own=False)


def examine(position: Position, move: Move) -> Case | None:
    """The case of ``move``, if the tutor calls it a mistake. This waits for the fair odds."""
    analysis = analyse(position.view)
    found = analysis.as_played(move)
    if found.grade is not Grade.MISTAKE or found.diagnosis is None or analysis.choice is None:
        return None
    # The cards that only shorten the pile are no part of a lesson.
    answer = line_of(analysis.choice.option.plan.essential) or analysis.choice.line
    concrete = found.cause is not None and bool(found.cause.cards)
    return Case(
        position, move, *stored_keys(found.diagnosis), answer, found.diagnosis.text, concrete
    )


def position_of(row: Missed) -> tuple[Position, Move]:
    """The position that ``row`` keeps, and the move that went wrong in it."""
    position = read_position(row.table, PRACTICE.replace(**row.rules))
    return position, legal_move(position.view, row.move)


@cache
def stocked(file: Path) -> tuple[Case, ...]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return tuple(_read(**json.loads(line)) for line in lines)


def write_stock(file: Path, cases: Iterable[Case]) -> None:
    lines = (json.dumps(_written(case), ensure_ascii=False) + "\n" for case in cases)
    file.write_text("".join(lines), encoding="utf-8", newline="\n")


def _written(case: Case) -> dict[str, Any]:
    row = case.row()[1]._asdict()
    del row["when"], row["own"]
    return row | {"answer": write_moves(case.answer), "fault": case.fault}


def _read(answer: str, fault: str, **fields: Any) -> Case:
    row = Missed(when=0, own=False, **fields)
    position, move = position_of(row)
    return Case(position, move, row.habit, row.mistake, read_moves(position, answer), fault, True)
