"""The reasons for the tutor's move, led by what its plan is for."""

from __future__ import annotations

from tutor.coach.choice import needed
from tutor.coach.habits.empty import EmptiesForNothing
from tutor.coach.habits.hidden import PreparesTurn, looking
from tutor.coach.habits.planner import Plan, has_unseen, plans_to_turn
from tutor.coach.habits.reasons import Prepares, Reason
from tutor.coach.habits.remarks import Finishes, LastResort, LooksFirst, MakesWay, ThinsPile
from tutor.engine import odds
from tutor.rules import View
from tutor.words.lines import legs


def reasons_for_plan(view: View, plan: odds.Choice, said: tuple[Reason, ...]) -> list[Reason]:
    """What the habits ``said`` of the plan's first move, led by what the plan is for."""
    if any(reason.enough for reason in said):
        return list(said)
    played = list(legs(view, plan.line))
    kept = [reason for reason in said if not reason.idle]
    if not played:
        if not has_unseen(view):
            return [reason for reason in said if not reason.pointless]
        waits = view.rules.trips is None and plans_to_turn(view)
        look = looking(view)
        return [look, *[LooksFirst()] * bool(waits), *(r for r in kept if r.habit != look.habit)]
    if any(leg.move.column and leg.onto is None for leg in played[1:]):
        # The plan has a king for the space, which the habits did not see.
        kept = [reason for reason in kept if not isinstance(reason, EmptiesForNothing)]
    lead: Prepares
    if played[0] not in needed(played):
        lead = ThinsPile(view, Plan(plan.line))
    elif column := played[-1].turns:
        lead = PreparesTurn(view, Plan(plan.line), column)
    elif plan.kind == "last resort":
        lead = LastResort(view, Plan(plan.line))
    elif plan.kind == "finish":
        lead = Finishes(view, Plan(plan.line))
    elif len(plan.line) == 1 and kept and kept[0].weight > 0:
        return kept
    else:
        lead = MakesWay(view, Plan(plan.line))
    return [lead, *(reason for reason in kept if reason.habit != PreparesTurn.habit)]
