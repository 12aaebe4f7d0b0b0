"""Whether a move that a puzzle's author did not foresee is wrong, and why."""

from __future__ import annotations

from tutor.coach.analysis import Grade, analyse
from tutor.coach.judgement import fault
from tutor.engine.solver import solve
from tutor.practice.puzzles.exercise import Exercise
from tutor.rules import Move, Position, View
from tutor.rules.notation import describe
from tutor.words.verdicts import solver_finds

#: Work and not time, so that an answer is judged alike on every machine.
SOLVER_NODES = 2_000_000


def fault_in(puzzle: Exercise, before: Position, move: Move) -> str:
    """What the puzzle's judge has against ``move``, or "" if nothing."""
    after = before.after(move)
    if move.is_draw and before.rules.open_pile:
        return ""  # every card comes round again
    if puzzle.judge == "odds" and (found := fault_by_odds(before.view, move)):
        return found
    if puzzle.judge == "solver" and solve(after, nodes=SOLVER_NODES).status == "unwinnable":
        return f"{describe(before, move)}? {solver_finds('unwinnable', 'after it')}"
    return ""


def fault_by_odds(view: View, move: Move) -> str:
    """What the fair odds have against ``move``, or "" if it is no clear mistake."""
    candidate = analyse(view).as_played(move)
    return fault(candidate.diagnosis, candidate.cost) if candidate.grade is Grade.MISTAKE else ""
