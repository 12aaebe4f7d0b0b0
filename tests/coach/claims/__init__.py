"""Each kind of sentence that the tutor says, with what must hold of the table for it to be true."""

import re

from tests.coach.claims.facts import CARD, value
from tests.coach.claims.harms import HARM_CLAIMS
from tests.coach.claims.moves import CLAIMS
from tests.coach.claims.plans import PLAN_CLAIMS
from tutor.coach.habits.reasons import Prepares
from tutor.words.lines import legs

__all__ = ["CARD", "HARM_CLAIMS", "check", "holds"]


def holds(sentence, claims, *facts):
    """Whether any of ``claims`` covers the sentence, which must then be true."""
    for pattern, is_true in claims:
        if match := pattern.fullmatch(sentence):
            assert is_true(*facts, *map(value, match.groups())), f"{facts[0]}\n{sentence}"
            return True
    return False


def check(view, move, reason):
    plan, text = [], reason.text
    if isinstance(reason, Prepares):
        assert reason.line[0] == move
        end = view
        for step in reason.line:
            assert step in end.legal_moves()
            end = end.after(step)
        plan = list(legs(view, reason.line))
        if hasattr(reason, "because"):
            check(plan[0].view, plan[0].move, reason.because)
            text = reason.drawing
    for sentence in re.split(r"(?<=\.) ", text):
        told = holds(sentence, CLAIMS, view, move) or holds(sentence, PLAN_CLAIMS, view, plan)
        assert told, f"no check for: {sentence}"
