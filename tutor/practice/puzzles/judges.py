"""Whether a move that a puzzle's author did not foresee is wrong, and why."""

from __future__ import annotations

from tutor.coach.habits.mistakes import name_mistake
from tutor.engine import odds
from tutor.engine.solver import solve
from tutor.practice.puzzles.exercise import Exercise
from tutor.rules import Move, Position, View
from tutor.rules.notation import describe

#: Work and not time, so that an answer is judged alike on every machine.
SOLVER_NODES = 2_000_000


def fault_in(puzzle: Exercise, before: Position, move: Move) -> str:
    """What the puzzle's judge has against ``move``, or "" if nothing."""
    after = before.after(move)
    if move.is_draw and before.rules.open_pile:
        return ""  # every card comes round again
    if puzzle.judge == "odds" and (fault := fault_by_odds(before.view, move)):
        return fault
    if puzzle.judge == "solver" and solve(after, nodes=SOLVER_NODES).status == "unwinnable":
        return (
            f"{describe(before, move)}, and this deal can no longer be won. "
            "So says the solver, which has seen every card."
        )
    return ""


def fault_by_odds(view: View, move: Move) -> str:
    """What the fair odds have against ``move``, or "" if it is no clear mistake."""
    cost = odds.cost(view, move)
    if not cost.is_mistake:
        return ""
    price = f"It lowers your chance of winning by about {round(100 * cost.value)} in 100."
    return f"{fault_in_words(view, move, cost.better)} {price}"


def fault_in_words(view: View, move: Move, better: Move | None) -> str:
    """What is wrong with a move that the odds are against, without naming the better one."""
    slip = name_mistake(view, move, better)
    return slip.text if slip else "That move uses up a place that another card needs more."
