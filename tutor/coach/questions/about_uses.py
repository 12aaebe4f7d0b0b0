"""Answers about what a card is good for, and how it gets home."""

from __future__ import annotations

from tutor.coach.questions.about_cards import asking, cards_asked
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.mentions import CARD, KIND, SORT
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    awaited_by,
    cover_of,
    fits_now,
    hides,
    needs,
    outcome,
    place_of,
    places_for,
    safety,
    steps,
    wants,
    way,
    where_are,
)
from tutor.rules import DECK, Card, View
from tutor.rules.cards import (
    BLACK_SUITS,
    CHILDREN,
    RED_SUITS,
    name_cards,
)
from tutor.words.grammar import sentence
from tutor.words.kinds import kind
from tutor.words.lines import legs
from tutor.words.standstill import standstill

_MOST_MISSING = 4


def way_home(question: Question) -> Answer:
    """What a card, a suit or the home piles need."""
    view = question.view
    whole = any(token.card and len(token.card.cards) == 1 for token in question.mentions())
    if question.mentions(CARD, KIND) and (whole or not question.mentions(SORT)):
        words = "How do I get the {} home?"
        cards = cards_asked(question, words)
        if token := question.mentions(KIND):
            cards = token[0].card.cards if token[0].card else cards
        lines = [
            line
            for card in cards
            if not view.is_home(card) and (line := way(view, card, home=True))
        ]
        said = [_to_home(view, card) for card in cards]
        return say(
            *said, cards=cards, reading=asking(words, cards), line=next(iter(lines), ())
        )._noting(habit="home", needed=awaited_by(view, cards[0], home=True))
    sorts = [token.card for token in question.mentions(SORT) if token.card]
    wanted = [
        c for c in DECK if view.is_next_home(c) and (not sorts or any(c in s.cards for s in sorts))
    ]
    if not wanted:
        return say("They are all home.")
    red, black = (sum(view.home[suit] for suit in suits) for suits in (RED_SUITS, BLACK_SUITS))
    behind = (
        f", so {'red' if red < black else 'black'} is behind"
        if abs(red - black) > 1
        else ", so the colours are in step"
    )
    said = [f"Next for home: {name_cards(wanted)}. {where_are(view, wanted)}"]
    said += [
        f"For the {card.name}: {steps(view, line)}."
        for card in wanted
        if (line := way(view, card, home=True))
    ]
    tally = f"You have {red} red and {black} black cards home{behind}."
    if question.says("bad") and abs(red - black) <= 1 and not standstill(view):
        tally = f"That is not bad in itself: turning hidden cards matters more. {tally}"
    if abs(red - black) > 1:
        tally += " A colour that lags has fewer cards to lie on, so free its next cards first."
    said.insert(
        0 if question.says("bad", "balance", "colour", "before", "under") else len(said), tally
    )
    return say(*said, cards=wanted)._noting(habit="step", explained=True)


def _to_home(view: View, card: Card) -> str:
    if view.is_home(card):
        return f"The {card.name} is home already."
    if line := way(view, card, home=True):
        return f"{sentence(steps(view, line))} {safety(view, card)}"
    first = awaited_by(view, card, home=True)
    if len(first) > _MOST_MISSING:
        return (
            f"The {card.name} is a long way off: {len(first)} cards must go home first, starting "
            f"with the {first[0].name}, which {place_of(view, first[0])}."
        )
    if first:
        return (
            f"Before the {card.name} can go home, {name_cards(first)} must. "
            f"{where_are(view, first)}"
        )
    cover = cover_of(view, card)
    return (
        f"The {card.name} is next for home, but it {place_of(view, card)}. "
        f"{needs(view, cover) if cover else ''}"
    ).strip()


def use_of(question: Question) -> Answer:
    """What a card is good for: the cards that could lie on it, and the tutor's plan."""
    view, words = question.view, "What is the {} good for?"
    cards = cards_asked(question, words)
    if len(kinds := question.mentions(KIND)) > 1:
        cards = [card for token in kinds if token.card for card in token.card.cards]
    said = []
    for card in list({kind(card): card for card in reversed(cards)}.values())[::-1][:2]:
        twins = card.twin in cards
        name = kind(card).one if twins else f"the {card.name}"
        needy = [child for child in CHILDREN[card] if not view.is_home(child)]
        if digs := [child for child in needy if hides(view, child)]:
            said.append(
                sentence(
                    f"{name} would take {name_cards(digs, 'or')}, and that would turn a hidden card"
                )
            )
        elif needy:
            said.append(
                f"{sentence(f'{name} is a place for {kind(card).neighbour(-1)}')} "
                f"{where_are(view, needy)} No hidden card is waiting on that now."
            )
        else:
            said.append(sentence(f"no card still in play can need {name} to lie on"))
        if not twins and (not view.column_of(card) or view.is_next_home(card)):
            said.append(
                (
                    f"{where_are(view, [card])} {'It is next for home.' * view.is_next_home(card)}"
                ).strip()
            )
        if not view.is_home(card) and not view.column_of(card):
            place = places_for(view, card)
            said.append(
                f"It could go {place}."
                if place
                else f"It has no place yet: it needs {wants(card)}."
            )
    deep = sorted(cards, key=lambda card: -_digs(view, card))
    if len(kinds) > 1 and _digs(view, deep[0]) > _digs(view, deep[-1]):
        ready = [card for card in deep if _digs(view, card) and fits_now(view, card)]
        why = "it has a place now" if ready else "it opens the deeper column"
        said.insert(0, sentence(f"{kind((ready or deep)[0]).one} would help more: {why}"))
    line = question.hint.line if question.hint else ()
    if any(leg.card in cards or leg.onto in cards for leg in legs(view, line)):
        said.append(f"My plan uses it: {steps(view, line)}. {outcome(view, line)}".strip())
    names = [token.card.one for token in kinds if token.card]
    reading = f"What would {' or '.join(names)} do for me?" if names else asking(words, cards[:2])
    in_sight = view.column_of(cards[0]) is not None
    return say(*said, cards=cards, reading=reading)._noting(
        needed=(*CHILDREN[cards[0]],) * in_sight
    )


def _digs(view: View, card: Card) -> int:
    """The most hidden cards under one that could lie on ``card``."""
    return max((hides(view, child) for child in CHILDREN[card]), default=0)
