"""Play with a real deck, whose cards are unknown until somebody names them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tutor.rules.awaited import Awaited
from tutor.rules.cards import CARD_PATTERN, Card, read_card
from tutor.rules.position import Column, Pile, Position
from tutor.system.errors import TutorError, shown

_LONGEST_ANSWER = 1000


class Place(NamedTuple):
    """An unknown card: the topmost of a column, or else one of the pile, in the order drawn."""

    column: int | None
    #: How many unknown cards come before it in the pile.
    after: int = 0


def awaited_place(position: Position, awaited: Awaited) -> Place:
    """The first of the cards that wait for a name."""
    if awaited.column:
        return Place(awaited.column)
    return Place(None, position.turned.count(None) - awaited.count)


def read_cards(cards: Card | str) -> list[Card]:
    """The cards in ``7H`` or ``7h, 10c, Q♠``."""
    if isinstance(cards, Card):
        return [cards]
    fits = isinstance(cards, str) and len(cards) <= _LONGEST_ANSWER
    text = " ".join(cards.upper().split()) if fits else ""
    words = re.findall(CARD_PATTERN, text)
    if not words or re.sub(CARD_PATTERN, "", text).strip(" ,;."):
        raise TutorError(f'{shown(cards)} is not a card. Write one like "7H", "10D" or "Q♠".')
    return [card for word in words if (card := read_card(word))]


def with_named(position: Position, place: Place, card: Card) -> Position:
    """``position`` with ``card`` at ``place``.

    Unknown cards keep their order, so this works on an earlier position of a game too.
    """
    column = place.column
    if column is None:
        pile, turned = list(position.turned + position.draw_pile), len(position.turned)
        pile[[at for at, known in enumerate(pile) if known is None][place.after]] = card
        return replace(position, turned=tuple(pile[:turned]), draw_pile=tuple(pile[turned:]))
    columns = list(position.columns)
    _, face_down, face_up = columns[column - 1]
    at = max(at for at, hidden in enumerate(face_down) if hidden is None)
    named = Column(column, (*face_down[:at], card, *face_down[at + 1 :]), face_up)
    columns[column - 1] = named if face_up else named.cut_at(0)
    return replace(position, columns=tuple(columns))


def with_dealt(position: Position, cards: Iterable[Card]) -> Position:
    """``position`` with ``cards`` for its unknown ones: the columns row by row from the top, and
    then the pile in the order drawn.
    """
    rows = range(max(len(column.face_down) for column in position.columns))
    places = [
        Place(column.number)
        for row in rows
        for column in position.columns
        if column.face_down.count(None) > row
    ]
    places += [Place(None)] * (position.turned + position.draw_pile).count(None)
    for place, card in zip(places, cards, strict=False):
        position = with_named(position, place, card)
    return position


def with_corrected(position: Position, changes: dict[Card, Card]) -> Position:
    """``position`` with each wrong card put right, or an error if it cannot be."""

    def corrected(pile: Pile) -> Pile:
        return tuple(card and changes.get(card, card) for card in pile)

    for wrong in filter(position.is_home, changes):
        raise TutorError(f"The {wrong.name} was entered as being home. Enter the deal again.")
    columns = []
    for number, face_down, face_up in position.columns:
        for wrong, right in changes.items():
            if wrong in face_up and len(face_up) > 1 and right != wrong.twin:
                raise TutorError(f"The {right.name} does not fit into the run in column {number}.")
        run = tuple(changes.get(card, card) for card in face_up)
        columns.append(Column(number, corrected(face_down), run))
    draw_pile, turned = corrected(position.draw_pile), corrected(position.turned)
    return replace(position, columns=tuple(columns), draw_pile=draw_pile, turned=turned)


def check_unplaced(position: Position, card: Card) -> None:
    """Refuse a card that the game already has somewhere."""
    if card in position.unknown_cards():
        return
    if position.is_home(card):
        place = "home"
    elif card in position.turned:
        place = "in the turned-over pile"
    elif card in position.draw_pile:
        place = "in the draw pile"
    else:
        column = next(c for c in position.columns if card in c.face_down + c.face_up)
        place = f"in column {column.number}"
    raise TutorError(
        f"The {card.name} is already {place}. Look again, or correct that card if it was a slip."
    )
