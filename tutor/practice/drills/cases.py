"""A case: a position, a mistake that can be made in it, and what the tutor says of that."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.coach.analysis import Grade, analyse
from tutor.coach.review.decisions import decide
from tutor.practice.learner.recording import missed_row
from tutor.practice.learner.rows import Missed
from tutor.practice.topics import PILE, TOPICS, stored_keys
from tutor.rules import DRAW, PRACTICE, Move, Position, View
from tutor.rules.formats import read_position
from tutor.rules.move_lists import read_moves, write_moves
from tutor.rules.notation import legal_move
from tutor.rules.reach import Line
from tutor.words.needs import line_of

#: What drills can be asked for: each habit, and the sixth mistake.
KINDS = (*TOPICS, PILE)
#: Found beforehand by ``tools/stock_drills.py``, so that a table can open before the odds load.
STOCK = Path(__file__).with_name("stock.jsonl")
HARDEST = 3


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

    @property
    def level(self) -> int:
        """How far one has to look: the card moves in the answer, from 1 to ``HARDEST``."""
        return max(1, min(len(self.answer) - self.answer.count(DRAW), HARDEST))

    def row(self) -> tuple[str, Missed]:
        """How it is kept in a learner's record, and under which key."""
        return missed_row(self.position, self.tempting, self.habit, self.mistake, own=False)


def examine(position: Position, move: Move) -> Case | None:
    """The case of ``move``, if the tutor calls it a mistake. This waits for the fair odds."""
    decision = decide(0, position.view, move)
    if decision.grade is not Grade.MISTAKE or decision.diagnosis is None:
        return None
    cause = analyse(position.view).as_played(move).cause
    concrete = cause is not None and bool(cause.cards)
    answer, fault = tutors_answer(position.view), decision.diagnosis.text
    return Case(position, move, *stored_keys(decision), answer, fault, concrete)


def tutors_answer(view: View) -> Line:
    """The tutor's plan, less the cards that only shorten the pile. They are no part of a lesson."""
    choice = analyse(view).choice
    return (line_of(choice.option.plan.essential) or choice.line) if choice else ()


def table_of(row: Missed) -> Position:
    """The position that ``row`` keeps."""
    return read_position(row.table, PRACTICE.replace(**row.rules))


def position_of(row: Missed) -> tuple[Position, Move]:
    """The same, and the move that went wrong in it."""
    position = table_of(row)
    return position, legal_move(position.view, row.move)


@cache
def stocked() -> tuple[Case, ...]:
    lines = STOCK.read_text(encoding="utf-8").splitlines()
    return tuple(_read(**json.loads(line)) for line in lines)


def stock_text(cases: Iterable[Case]) -> str:
    return "".join(json.dumps(_written(case), ensure_ascii=False) + "\n" for case in cases)


def _written(case: Case) -> dict[str, Any]:
    row = case.row()[1]._asdict()
    del row["when"], row["own"]
    return row | {"answer": write_moves(case.answer), "fault": case.fault}


def _read(answer: str, fault: str, **fields: Any) -> Case:
    row = Missed(when=0, own=False, **fields)
    position, move = position_of(row)
    return Case(position, move, row.habit, row.mistake, read_moves(position, answer), fault, True)
