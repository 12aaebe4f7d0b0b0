"""A hint a little at a time, so that the learner can still find the move."""

from __future__ import annotations

from typing import NamedTuple

from tutor.coach.habits.detectors import has_unseen
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.reasons import Named, Reason
from tutor.rules import Card, Move, View
from tutor.rules.reach import Line
from tutor.words.lines import Leg


class Clue(NamedTuple):
    """Words, the cards to light up, and in the last step the move."""

    text: str
    cards: tuple[Card, ...] = ()
    move: Move | None = None


def steps_of(view: View, line: Line, lead: Reason) -> tuple[Clue, Clue]:
    """The idea behind ``line``, which names no card, and then the card to look at."""
    # An idea of the lead's own is about the first card alone.
    plan = Plan(view, line).essential[: 1 if lead.idea else None]
    if not plan:
        idea = "Some cards are still unseen." if has_unseen(view) else "See what else is on offer."
        return Clue(lead.idea or idea), Clue("Look at the draw pile.")
    first, last = plan[0], plan[-1]
    card = f"Look at the {first.card.name}."
    if first.draws:
        card = f"The {first.card.name} is in the pile. Where could it go?"
    if last.turns and last is not first:
        card = f"Moving the {last.card.name} would turn a hidden card. The way there starts with "
        card += f"the {first.card.name}{' in the pile' if first.draws else ''}."
        return Clue(_idea(plan, lead)), Clue(card, (last.card, first.card))
    return Clue(_idea(plan, lead)), Clue(card, (first.card,))


def _idea(plan: list[Leg], lead: Reason) -> str:
    first, last = plan[0], plan[-1]
    if lead.idea:
        return lead.idea
    if last.turns:
        if last is first:
            return "You can turn a hidden card."
        if first.draws or first.card == first.view.top:
            return "A pile card opens the way to a hidden card."
        return "A move on the table opens the way to a hidden card."
    if not isinstance(lead, Named):
        return f'Think of your habit "{lead.habit}".'
    if last.view.is_next_home(last.card) and last.move.is_home:
        return "You can get another card home."
    return "There is a card that fits."
