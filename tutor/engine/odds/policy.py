"""The move that the samples favour, and the line that asking again after each move gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.engine.odds.haste import briskest, holds_up
from tutor.engine.odds.lines import finishing_move, moves_of, safe_move
from tutor.engine.odds.race import Pick
from tutor.engine.odds.results import Choice, Kind
from tutor.engine.odds.take_backs import paying_take_back
from tutor.rules import DRAW, Move, View
from tutor.rules.stuck import is_stuck, way_on

#: No plan is this long. It bounds the look ahead, should two ways of choosing ever undo each other.
_LONGEST_LINE = 400


class Step(NamedTuple):
    """A move, the kind of plan that it is part of, and whether the search found that plan."""

    move: Move
    kind: Kind
    planned: bool


def next_move(view: View) -> Move | None:
    step = next_step(view)
    return step.move if step else None


def choose(view: View, mover: Callable[[View], Move | None] = next_move) -> Choice | None:
    """The moves of ``mover`` up to the end of a plan."""
    line: list[Move] = []
    kind: Kind = "look"
    while len(line) < _LONGEST_LINE and (step := next_step(view)) and (move := mover(view)):
        kind = "turn" if _turns_card(view, move) else step.kind
        line.append(move)
        if _ends_line(view, move, kind):
            break
        view = view.after(move)
    return Choice(tuple(line), kind) if line else None


def is_as_good(view: View, line: Sequence[Move], end: View) -> bool:
    """Whether ``line``, which leads to ``end``, does about as well as the best from ``view``."""
    return holds_up(setting_out(view), line, end)


def setting_out(view: View) -> View:
    """The table from which the search's plan starts."""
    move = paying_take_back(view)
    return view.after(move) if move else view


def is_plain_finish(view: View) -> bool:
    """Whether sending home whatever can go is sure to win."""
    pile = view.turned + view.draw_pile
    open_pile = view.rules.open_pile
    if view.hidden or view.awaits_card or (pile and not open_pile):
        return False
    return len(view.unknown_cards()) == pile.count(None)


@lru_cache(maxsize=1024)
def next_step(view: View) -> Step | None:
    if view.won or view.awaits_card:
        return None
    if is_plain_finish(view):
        return Step(finishing_move(view), "finish", False)
    if move := paying_take_back(view):
        return Step(move, "turn", True)
    decision = briskest(view)
    if decision and (move := _first_move(view, decision)):
        kind = _kind(view, decision)
        # With trips limited, a pile card may still fit on a table that is stuck.
        return None if kind != "turn" and is_stuck(view) else Step(move, kind, True)
    line = way_on(view)
    return Step(line[0], "last resort" if view.hidden else "finish", False) if line else None


def _first_move(view: View, decision: Pick) -> Move | None:
    if decision.plan is None:
        return safe_move(view) or (DRAW if view.draws_to_unseen() else None)
    return next(moves_of(view, decision.plan.moves, decision.tidy), None)


def _kind(view: View, decision: Pick) -> Kind:
    if decision.plan is None:
        return "look"
    if decision.plan.depth:
        return "turn"
    return "pile" if view.hidden else "finish"


def _ends_line(view: View, move: Move, kind: Kind) -> bool:
    if move.is_draw:
        return None in view.draw_pile[: view.rules.draw]
    if kind in ("finish", "last resort") and move.is_home:
        return True
    return _turns_card(view, move) or (kind in ("finish", "pile") and move.card == view.top)


def _turns_card(view: View, move: Move) -> bool:
    column = view.column_uncovered_by(move)
    return column is not None and column.hidden > 0
