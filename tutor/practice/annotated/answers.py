"""How a learner's move compares with the answer to a "Your move" question."""

from __future__ import annotations

from functools import reduce
from typing import Literal

from tutor.practice.annotated.script import Step
from tutor.practice.puzzles.lines import move_for, placing, placings
from tutor.rules import DRAW, Move, Position

Reply = Literal["same", "early", "also", "other"]


def reply_to(step: Step, start: Position, draws: int, move: Move) -> Reply | None:
    """The reply to ``move``, made after ``draws`` from the step's ``start``.

    None is a draw on the way to the answer, and "early" a later move of the answer.
    """
    if move == step.answer:
        return "same"
    if move.is_draw and step.moves[:1] == (DRAW,):
        return None
    if _can_come_first(step, start, reduce(Position.after, [DRAW] * draws, start), move):
        return "early"
    same_card_elsewhere = move.card == step.answer.card and move.column and step.answer.column
    return "also" if move in step.also or same_card_elsewhere else "other"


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
