"""What a plan is for, and what its first card move does for it."""

from __future__ import annotations

from collections.abc import Sequence

from tutor.rules import DRAW, Card, View
from tutor.rules.cards import KING
from tutor.words.grammar import kind_of
from tutor.words.lines import Leg, played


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


def part_in(view: View, plan: Sequence[Leg]) -> str | None:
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
            back = "back " * (leg.card in view.draws_to_reach())
            return f"helps to bring the {name} {back}within reach"
    return _part_in_the_threes(plan) if from_pile and later and first.view.rules.draw == 3 else None


def _part_in_the_threes(plan: Sequence[Leg]) -> str | None:
    """What a pile card that the other legs can do without is taken for."""
    first, *later = plan
    without = first.view
    for leg in later:
        without = played(without, [DRAW] * without.draws_to_reach().get(leg.card, 0))
        if leg.move not in without.legal_moves():
            return None
        without = without.after(leg.move)
    anyway = without.draws_to_reach()
    if first.card not in anyway:
        return f"takes the {first.card.name} before it goes out of reach"
    end = plan[-1].view.after(plan[-1].move)
    gained = (card for card in end.draws_to_reach() if card not in anyway)
    return next((f"leaves the {card.name} within reach for later" for card in gained), None)
