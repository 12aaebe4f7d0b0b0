"""The best fair move, with its plan in words."""

from __future__ import annotations

from tutor.coach import fair, sight
from tutor.coach.advice import Advice, position_of
from tutor.coach.contrast import advantage
from tutor.coach.habits import HABITS
from tutor.coach.plans import Plan
from tutor.coach.ranking import with_caveats, without_idleness
from tutor.coach.reasons import FewTripsLeft, PreparesTurn, Reason, SafeHome, TurnsHiddenCard
from tutor.coach.remarks import Finishes, LastResort, LooksFirst, MakesWay
from tutor.coach.telling import count, legs, summary
from tutor.coach.weighing import weigh
from tutor.rules import Game, Position, View
from tutor.rules.reach import Line


def hint(game: Game | Position | View) -> Advice | None:
    """The Advice to follow, or None when won or stuck. It uses only the cards that you have seen.

    It is the habits' choice, unless the fair odds are clearly better elsewhere.
    """
    position = position_of(game)
    view = position.view
    choice = fair.choose(view)
    if choice is None:
        return None
    reasons = with_caveats(view, choice.move, reasons_for_line(view, choice.line, choice.kind))
    misses = _misses(view, choice.line, choice.first, choice.gain) if choice.departs else None
    return Advice(choice.move, reasons, position, misses=misses)


def reasons_for_line(view: View, line: Line, kind: str) -> list[Reason]:
    """The reasons for the first move of ``line``, led by what the line is for."""
    said = weigh(view, line[0], HABITS).reasons
    if isinstance(said[0], SafeHome | TurnsHiddenCard):
        return list(said)
    plan = list(legs(view, line))
    if not plan:
        looks = [LooksFirst()] if isinstance(said[0], PreparesTurn) else []
        return list(said) if view.pile_seen else [sight.looking(view), *looks]
    lead: Reason
    if column := plan[-1].turns:
        lead = PreparesTurn(view, Plan(line), column)
    elif kind == "last resort":
        lead = LastResort(view, Plan(line))
    elif kind == "finish":
        lead = Finishes(view, Plan(line))
    elif any(isinstance(reason, FewTripsLeft) for reason in said):
        return list(said)
    else:
        lead = MakesWay(view, Plan(line))
    return [lead, *(reason for reason in without_idleness(said) if reason.habit != "hidden")]


def _misses(view: View, line: Line, first: Line, gain: float) -> str:
    """What the habits would do, and why the tutor does not."""
    wins = f"wins about {count(max(1, round(100 * gain)), 'more game')} in 100"
    if edge := advantage(view, line, first):
        wins = f"{edge}, and {wins}"
    return (
        f"By habit you would {summary(view, first)}. "
        f"This way {wins}, over the ways that the unseen cards could lie."
    )
