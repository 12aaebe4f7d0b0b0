"""Each kind of sentence that the tutor says, with what must hold of the table for it to be true."""

import re

from tests.coach.claims.differences import check_difference
from tests.coach.claims.facts import CARD, holds
from tests.coach.claims.moves import CLAIMS
from tests.coach.claims.plans import PLAN_CLAIMS
from tutor.coach.habits.differences import Outdone
from tutor.coach.habits.reasons import Prepares

__all__ = ["CARD", "check", "check_difference", "check_plan", "holds"]


def check(view, move, reason):
    plan, text = None, reason.text
    if isinstance(reason, Outdone):
        return check_outdone(reason)
    if isinstance(reason, Prepares):
        plan = reason.plan
        assert plan.move == move
        end = view
        for step in plan.line:
            assert step in end.legal_moves()
            end = end.after(step)
        if hasattr(reason, "because"):
            check(plan.legs[0].view, plan.legs[0].move, reason.because)
            text = reason.drawing
        else:
            check_plan(view, move, plan, f"{reason.short_aim} {reason.short_aside}".strip())
    return check_plan(view, move, plan, text)


def check_plan(view, move, plan, text):
    for sentence in filter(None, re.split(r"(?<=\.) ", text)):
        told = holds(sentence, CLAIMS, view, move) or holds(sentence, PLAN_CLAIMS, view, plan)
        assert told, f"no check for: {sentence}"


def check_outdone(reason):
    assert reason.weight < 0
    if found := reason.difference:
        check_difference(found)
        assert found.points > 0
        assert reason.text.endswith(f": that {found.told.gain}.")
        assert reason.text.startswith("It can wait") == found.better.leaves_open(found.worse)
