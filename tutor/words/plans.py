"""What a plan is for, and what its first card move does for it."""

from __future__ import annotations

from collections.abc import Sequence

from tutor.rules import Card
from tutor.rules.cards import KING
from tutor.words.grammar import kind_of
from tutor.words.lines import Leg


def aim_of(plan: Sequence[Leg]) -> str:
    """``To dig out column 5, the 9♥ needs a black 10.`` Empty if it ends on no clear gain."""
    if not plan:
        return ""
    start, last = plan[0].view, plan[-1]
    name = last.card.name
    if not last.turns:
        return f"The aim is to send the {name} home." if last.move.is_home else ""
    dig = f"To dig out column {last.turns}, the {name}"
    if last.move.is_home and not start.is_next_home(last.card):
        return f"{dig} needs the {Card(last.card.rank - 1, last.card.suit).name} home first."
    if last.move.is_home and last.move not in start.legal_moves():
        return f"{dig} must be uncovered to go home."
    if last.move.is_home or any(m.card == last.card and m.column for m in start.legal_moves()):
        pile = any(leg.card == leg.view.top for leg in plan)
        wait = f", but {'pile' if pile else 'other'} cards go first" * (len(plan) > 1)
        return f"The {name} will turn a card in column {last.turns}{wait}."
    return f"{dig} needs {f'a {kind_of(last.onto)}' if last.onto else 'an empty column'}."


def part_in(plan: Sequence[Leg]) -> str | None:
    """``makes a place for the 6♠``: what the first leg does for the earliest that relies on it."""
    if not plan:
        return None
    first, *later = plan
    source = first.view.column_of(first.card)
    index = source.face_up.index(first.card) if source else 0
    under = source.face_up[index - 1] if source and index else None
    from_pile = source is None and not first.view.is_home(first.card)
    for leg in later:
        name = leg.card.name
        if under and under in (leg.card, leg.onto):
            return f"uncovers the {under.name}" + f" for the {name}" * (under == leg.onto)
        if source and not index and leg.card.rank == KING and leg.move.column == source.number:
            return f"empties column {source.number} for the {name}"
        if source is None and leg.onto == first.card:
            return f"makes a place for the {name}" if len(later) > 1 or not leg.turns else None
        if first.move.is_home and leg.move.is_home and leg.card.suit == first.card.suit:
            return f"lets the {name} follow" if len(later) > 1 or not leg.turns else None
        waits = leg.card in first.view.turned + first.view.draw_pile
        if from_pile and waits and leg.card not in first.view.draws_to_reach():
            return f"helps to bring the {name} within reach"
    return None
