"""What the top row of the ranking misses, where the tutor's choice is another."""

from __future__ import annotations

from tutor.coach.analysis import Analysis, Candidate
from tutor.coach.choice import needed
from tutor.coach.habits.planner import has_unseen
from tutor.coach.habits.reasons import Named
from tutor.coach.habits.remarks import ThinsPile
from tutor.coach.harm import Harm, Loss, harm_of
from tutor.rules import Card, View
from tutor.rules.cards import name_cards
from tutor.words.lines import Leg, legs, played

_MOST_NAMED = 2


def what_habits_miss(analysis: Analysis) -> str | None:
    """None where the tutor's move is the top row, and no habit of the learner's is against it."""
    choice, top = analysis.choice, next(iter(analysis.candidates), None)
    if choice is None or top is None:
        return None
    own = [reason for reason in top.reasons if not isinstance(reason, Named) and reason.weight > 0]
    own += [r for r in choice.reasons if not isinstance(r, Named) and r.weight < 0]
    if top.chosen:
        against = [reason.habit for reason in own if reason.weight < 0]
        return f'The tutor disagrees with your habit "{against[0]}" here.' if against else None
    would = f'The tutor disagrees: "{own[0].habit}" would' if own else "By habit you would"
    return f"{would} {_difference(top, choice)}."


def _difference(top: Candidate, choice: Candidate) -> str:
    view = top.view
    theirs, mine = list(legs(view, top.line)), list(legs(view, choice.line))
    if top.move.is_draw and not choice.move.is_draw and isinstance(choice.reasons[0], ThinsPile):
        return _no_need_to_draw(view, choice)
    if not theirs:
        harm = top.harmed if top.analysis.with_odds else None
        return f"draw, but that {harm.clause}" if harm else _no_need_to_draw(view, choice)
    mine = needed(mine) if top.analysis.with_odds else mine
    first = _playing(theirs[0], mine)
    if top.analysis.with_odds and (harm := harm_by_habit(top)):
        return _harming(first, theirs[0].card, harm)
    if mine and mine[0].move == top.move:
        return f"{first} at once, and the tutor plays it after drawing"
    if not mine and has_unseen(view):
        return f"{first}, but that can wait until you have seen the pile"
    if (theirs[0].card, theirs[0].move.is_home) in {(leg.card, leg.move.is_home) for leg in mine}:
        earlier = [leg.card for leg in mine if leg.card != theirs[0].card][:1]
        if earlier and mine[0].card != theirs[0].card:
            return f"{first} at once, but the tutor's plan plays {name_cards(earlier)} first"
    cards = [leg.card for leg in mine or ()] or list(filter(None, [choice.move.card]))
    if not cards:
        return f"{first}, but that can wait"
    after = played(view, choice.line)
    stays = theirs[0].card in after.draws_to_reach() or after.column_of(theirs[0].card)
    if stays and theirs[0].card not in cards:
        return f"{first}, but that card can wait until {name_cards(cards[-1:])} has moved"
    return f"{first}, but the tutor's plan needs {name_cards(cards[:_MOST_NAMED])} played this way"


def harm_by_habit(top: Candidate) -> Harm | None:
    """What the top row, or the rest of its plan, does to a card, and the tutor's plan does not."""
    plan = top.analysis.plan
    if top.harmed or plan is None:
        return top.harmed
    return harm_of(top.view, top.line, plan.line, top.grade.sound)


def _harming(playing: str, card: Card, harm: Harm) -> str:
    if harm.culprit is None:
        return f"draw, but that {harm.clause}"
    if harm.culprit == card:
        plain = harm.loss is not Loss.REACH
        return f"{playing}, but {'it' if plain else 'that'} {harm.clause}"
    return f"{playing}, but later {harm.subject} {harm.clause}"


def _playing(leg: Leg, mine: list[Leg]) -> str:
    """The move of ``leg``, with its place if the tutor's first card is the same."""
    if mine and mine[0].card == leg.card and mine[0].move != leg.move and leg.move.column:
        return f"move the {leg.card.name} {leg.place}"
    if leg.draws:
        return f"draw to the {leg.card.name}"
    return f"send the {leg.card.name} home" if leg.move.is_home else f"play the {leg.card.name}"


def _no_need_to_draw(view: View, choice: Candidate) -> str:
    card = choice.move.card
    if card is None:
        return "draw"
    if card == view.top:
        return f"draw, but that passes the {card.name} while it has a place"
    return f"draw, but the {card.name} can move now"
