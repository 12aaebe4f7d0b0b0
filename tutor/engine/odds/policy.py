"""The tutor's choice, as a line of ordinary moves that asking again will not change."""

from __future__ import annotations

from functools import cached_property, lru_cache

from tutor.engine.odds.calibration import calibrated
from tutor.engine.odds.encoding import pack
from tutor.engine.odds.lines import finishing_move, moves_of, safe_move
from tutor.engine.odds.race import Pick, decide
from tutor.engine.odds.results import Choice, Kind
from tutor.rules import DRAW, Move, View
from tutor.rules.stuck import way_on

#: No plan is this long. It bounds the look ahead, should two ways of choosing ever undo each other.
_LONGEST_LINE = 400


class _Link:
    """The one move that the tutor makes from a view. A line is a chain of these."""

    def __init__(self, view: View, move: Move, kind: Kind, decision: Pick | None) -> None:
        self.view, self.move, self.decision = view, move, decision
        self.kind: Kind = "turn" if _turns_card(view, move) else kind

    @cached_property
    def following(self) -> _Link | None:
        """The next step of the same line."""
        view, move = self.view, self.move
        if _turns_card(view, move) or (move.is_draw and _draws_unseen(view)):
            return None
        if self.kind in ("finish", "last resort") and move.is_home:
            return None
        if self.kind in ("finish", "pile") and not move.is_draw and move.card == view.top:
            return None
        return _step(view.after(move))


def choose(view: View) -> Choice | None:
    step = _step(view)
    if step is None:
        return None
    steps = [step]
    while (following := steps[-1].following) and len(steps) < _LONGEST_LINE:
        steps.append(following)
    line, kind, decision = tuple(step.move for step in steps), steps[-1].kind, step.decision
    if decision is None or decision.overruled is None:
        return Choice(line, kind, line, 0.0)
    first = tuple(moves_of(view, decision.overruled.moves, tidy=True))
    chosen, habitual = (calibrated(share, view) for share in decision.shares)
    if first == line or not first:
        return Choice(line, kind, line, 0.0)
    return Choice(line, kind, first, chosen - habitual)


def next_move(view: View) -> Move | None:
    """The first move of ``choose``, without working out the rest."""
    step = _step(view)
    return step.move if step else None


def is_plain_finish(view: View) -> bool:
    """Whether sending home whatever can go is sure to win."""
    pile = view.turned + view.draw_pile
    open_pile = view.rules.open_pile
    if view.hidden or view.awaits_card or (pile and not open_pile):
        return False
    return len(view.unknown_cards()) == pile.count(None)


@lru_cache(maxsize=1024)
def _step(view: View) -> _Link | None:
    if view.won or view.awaits_card:
        return None
    if is_plain_finish(view):
        return _Link(view, finishing_move(view), "finish", None)
    decision = decide(pack(view))
    if decision and (move := _first_move(view, decision)):
        return _Link(view, move, _kind(view, decision), decision)
    line = way_on(view)
    if not line:
        return None
    return _Link(view, line[0], "last resort" if view.hidden else "finish", None)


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


def _turns_card(view: View, move: Move) -> bool:
    column = view.column_uncovered_by(move)
    return column is not None and column.hidden > 0


def _draws_unseen(view: View) -> bool:
    return None in view.draw_pile[: view.rules.draw]
