"""The query that pointing at something asks, with no words in between."""

from __future__ import annotations

from tutor.coach.questions import queries as q
from tutor.coach.questions.steps import Step
from tutor.rules import Card, Move, TutorError, View
from tutor.rules.cards import SUIT_LETTERS

_PILES: dict[str, q.Query] = {
    "draw": q.AboutPile(q.PileAspect.LEFT),
    "turned": q.AboutPile(q.PileAspect.SEEN),
    **{str(number): q.AboutTable(q.TableAspect.COLUMN, number) for number in range(1, 8)},
    **{letter: q.HomePiles((suit,)) for suit, letter in enumerate(SUIT_LETTERS)},
}


def at_move(view: View, move: Move) -> q.Query:
    return q.AboutMove(Step.of(view, move))


def at_place(view: View, card: Card | None, pile: str) -> q.Query:
    """A card that has not been seen, or is home, stands for its pile."""
    if card and card not in view.unknown_cards() and not view.is_home(card):
        return q.AboutCard((card,))
    if pile not in _PILES:
        raise TutorError("Point at a card or a pile.")
    return _PILES[pile]
