"""What a plan is for, told from its goal back to its first card move."""

from __future__ import annotations

from collections.abc import Sequence

from tutor.rules import View
from tutor.words.grammar import sentence
from tutor.words.lines import Leg
from tutor.words.needs import chain, tell_chain


def aim_of(start: View, plan: Sequence[Leg]) -> str:
    """``To dig out column 5, the 6♥ needs the 7♠, which needs the 8♦.`` Each leg is needed."""
    if not plan:
        return ""
    last = plan[-1]
    if len(plan) == 1:
        return f"The {last.card.name} can turn a card in column {last.turns}." if last.turns else ""
    links = tell_chain(chain(start, plan))
    return f"To dig out column {last.turns}, {links}." if last.turns else sentence(links)


def short_aim_of(start: View, plan: Sequence[Leg]) -> str:
    """For a chain too long to take in: the goal, how far off it is, and the nearest link."""
    if len(plan) < 3:
        return aim_of(start, plan)
    nearest = tell_chain(chain(start, plan)[-1:])
    return f"Column {plan[-1].turns} is {len(plan)} card moves away, and first {nearest}."


def drawing_to(first: Leg) -> str:
    """The card that a plan's draws are for, and what to do with it."""
    if first.draws:
        return sentence(first.order)
    shown = first.view.top
    return f"Draw on{f' to the {shown.name}' if shown else ''}, then {first.order}."
