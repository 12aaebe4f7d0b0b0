"""Why the rules do not allow a move that a question wishes for."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.questions.mentions import COLUMN, token_for
from tutor.coach.questions.move_phrases import (
    Wish,
    column_named,
)
from tutor.coach.questions.whereabouts import (
    where_are,
)
from tutor.rules import Card, Move, View
from tutor.rules.cards import KING, name_cards
from tutor.rules.refusals import cannot_pick_up, refusal
from tutor.words.grammar import sentence
from tutor.words.kinds import CardName


def attempt(view: View, wish: Wish, card: Card) -> Move | None:
    """The move of ``card`` that the wish describes, legal or not, if its place is on the table."""
    target = wish.target
    if target is None:
        return None
    if target.sense == COLUMN:
        return Move(card, column_named(view, target).number)
    if target.card:
        ends = [c for c in view.columns if c.last in target.card.cards and c.last != card]
        if not ends and all(map(view.is_home, target.card.cards)):
            return Move(card)
        ends.sort(key=lambda column: not (column.last and card.fits_on(column.last)))
        return Move(card, ends[0].number) if ends else None
    empty = [column.number for column in view.columns if column.empty]
    return Move(card) if target.sense != "space" else Move(card, empty[0]) if empty else None


def why_not(view: View, wish: Wish, card: Card) -> str:
    """The rule that stops ``card`` from making the move that the wish describes."""
    move, target = attempt(view, wish, card), wish.target
    rule = by_the_rules(replace(wish, source=token_for(card)))
    if refused := cannot_pick_up(view, card):
        return " ".join(filter(None, (refused.text, rule)))
    if move and (refused := refusal(view, move)):
        one_suit = move.is_home and target and target.card and target.card.suit != card.suit
        return f"A home pile holds one suit. {refused.text}" if one_suit else refused.text
    if target and target.card:
        if parents := [place for place in target.card.cards if card.fits_on(place)]:
            one = name_cards(parents, "or")
            return (
                f"The {card.name} would fit on {one}, but only at the end of a column. "
                f"{where_are(view, parents)}"
            )
        return rule or ""
    if target and target.sense == "space":
        return f"No column is empty{', and only a king could go into one' * (card.rank != KING)}."
    return f"The {card.name} has nowhere to go now."


def by_the_rules(wish: Wish) -> str | None:
    mover, place = (token.card if token else None for token in (wish.source, wish.target))
    return pair_rule(mover, place) if mover and place and mover.rank and place.rank else None


def pair_rule(mover: CardName, place: CardName) -> str:
    """Whether the one kind of card may lie on the other."""
    fits = [a.fits_on(b) for a in mover.cards for b in place.cards]
    if all(fits):
        return sentence(f"{mover.one} can go on {place.one} when that ends a column")
    if any(fits):
        return sentence(f"{mover.one} can go on {place.one} of the other colour that ends a column")
    return sentence(f"{mover.one} cannot go on {place.one}: it {mover.goes_on}")


def place_words(wish: Wish) -> str:
    """Where the wish says to go: ``on the red 8``."""
    target = wish.target
    if target is None:
        return ""
    if target.card:
        return f"on the {target.card}"
    return {COLUMN: f"to column {target.number}", "space": "into an empty column"}.get(
        target.sense, "home"
    )
