"""How a learner's move compares with the answer to a "Your move" question."""

from __future__ import annotations

from typing import Literal

from tutor.practice.annotated.script import Step, WrongAnswer
from tutor.practice.puzzles.lines import move_for, placing, placings, same_line
from tutor.rules import DRAW, Move, Position
from tutor.words.lines import played

Reply = Literal["same", "early", "also", "other"]


def reply_to(step: Step, start: Position, draws: int, move: Move) -> Reply | None:
    """The reply to ``move``, made after ``draws`` from the step's ``start``.

    None is a draw on the way to an answer, and "early" a later move of the answer.
    """
    if move == step.answer:
        return "same"
    if foreseen(step, start, draws, move):
        return "other"
    lines = (step.moves, *(wrong.moves for wrong in step.wrong if draws + 1 < len(wrong.moves)))
    if move.is_draw and any(line[:1] == (DRAW,) for line in lines):
        return None
    if _can_come_first(step, start, played(start, [DRAW] * draws), move):
        return "early"
    same_card_elsewhere = move.card == step.answer.card and move.column and step.answer.column
    return "also" if move in step.also or same_card_elsewhere else "other"


def foreseen(step: Step, start: Position, draws: int, move: Move) -> WrongAnswer | None:
    """What the author has to say against ``move``, if anything."""
    line = (*[DRAW] * draws, move)
    return next((wrong for wrong in step.wrong if same_line(start, wrong.moves, line)), None)


def _can_come_first(step: Step, start: Position, here: Position, move: Move) -> bool:
    """Whether ``move`` is one of the step's, and all its others can still be made after it."""
    rest = list(placings(start, step.moves))
    if (placed := placing(here, move)) not in rest:
        return False
    rest.remove(placed)
    here = here.after(move)
    for wanted in rest:
        while (following := move_for(here, wanted)) == DRAW:
            here = here.after(DRAW)
        if following is None:
            return False
        here = here.after(following)
    return True
