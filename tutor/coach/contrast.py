"""What one line of play keeps that another gives up, judged on the cards seen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from tutor.coach.habits.detectors import spaces
from tutor.coach.habits.planner import Plan, in_pile, plans_to_turn
from tutor.rules import Move, View
from tutor.rules.cards import name_cards
from tutor.rules.reach import Line
from tutor.words.lines import legs, tell

_MOST_NAMED = 3


def played(view: View, line: Line) -> View:
    return reduce(View.after, line, view)


def advantage(view: View, line: Line, rival: Line) -> str | None:
    """The plainest thing that ``line`` has over ``rival``, as the end of a sentence."""
    return next(_advantages(view, line, rival), None)


def _advantages(view: View, line: Line, rival: Line) -> Iterator[str]:
    here, there = played(view, line), played(view, rival)
    mine, theirs = list(legs(view, line)), list(legs(view, rival))
    rushed = [leg.card for leg in theirs if leg.move.is_home and not leg.view.is_safe(leg.card)]
    if kept := [card for card in rushed if not here.is_home(card)]:
        yield f"keeps {name_cards(kept[:_MOST_NAMED])} in play"
    later = theirs[-1].turns if theirs else None
    if later in plans_to_turn(here) and mine and mine[-1].turns not in plans_to_turn(there):
        yield f"still lets you turn the card in column {later} afterwards"
    if len(spaces(here)) > len(spaces(there)):
        yield "leaves a column empty for a king"
    if not view.rules.open_pile:
        missed = there.draws_to_reach()
        shown = [c for c in here.draws_to_reach() if c not in missed and in_pile(there, c)]
        if shown:
            yield f"lets later draws show {name_cards(sorted(shown)[:_MOST_NAMED])}"
    elif spared := [leg.card for leg in theirs if in_pile(here, leg.card) and leg.move.column]:
        yield f"leaves {name_cards(spared[:_MOST_NAMED])} in the pile for later"
    if mine and (column := mine[-1].turns) and later:
        hidden = view.columns[column - 1].hidden
        if hidden > view.columns[later - 1].hidden:
            yield f"digs into column {column}, which hides {hidden} cards"


def spoiled_plan(view: View, move: Move) -> str | None:
    """A plan for turning a hidden card that works before ``move`` and not after it, in words."""
    after = view.after(move)
    left = plans_to_turn(after)
    lost = [
        plan
        for number, plan in plans_to_turn(view).items()
        if number not in left
        and plan.first(view) != move
        and not after.columns[number - 1].turning
        and not _still_works(after, plan)
    ]
    if not lost:
        return None
    return tell(list(legs(view, min(lost, key=lambda plan: plan.effort).line(view))))


def _still_works(view: View, plan: Plan) -> bool:
    for move in plan.moves:
        *draws, _ = Plan((move,)).line(view) if in_pile(view, move.card) else (move,)
        view = played(view, tuple(draws))
        if move not in view.legal_moves():
            return False
        view = view.after(move)
    return True
