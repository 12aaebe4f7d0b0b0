"""The cards as the browser is told of them. An unseen card is only a numbered back."""

from __future__ import annotations

from typing import Any

from tutor.rules import Card, Game, Layout, Move, View
from tutor.rules.cards import SUIT_LETTERS, SUITS
from tutor.rules.notation import describe
from tutor.rules.position import Pile

#: A piece of card on the felt: a label that it keeps through the game, so that the browser can
#: glide it from place to place, and its face if that shows.
Piece = tuple[str, str | None]


def piles(game: Game, *, xray: bool = False, revealed: Pile = ()) -> dict[str, list[Piece]]:
    """Each pile's pieces, bottom first. A label tells only where the piece was dealt."""
    position = game.position
    labels = _labels(game.positions[0])

    def pieces(cards: Pile, places: list[str], shown: Pile) -> list[Piece]:
        return [
            (labels.get(card, place), str(card) if card in shown else None)
            if card
            else (place, None)
            for card, place in zip(cards, places, strict=True)
        ]

    places = _pile_places(position)
    turned = len(position.turned)
    laid = {
        "draw": pieces(position.draw_pile, places[turned:], ())[::-1],
        "turned": pieces(position.turned, places[:turned], position.turned),
    }
    for suit in SUITS:
        home = [Card(rank + 1, suit) for rank in range(position.home[suit])]
        laid[SUIT_LETTERS[suit]] = [(labels.get(card, str(card)), str(card)) for card in home]
    for number, face_down, face_up in position.columns:
        places = [f"{number}.{depth}" for depth in range(len(face_down) + len(face_up))]
        below, above = places[: len(face_down)], places[len(face_down) :]
        laid[str(number)] = pieces(face_down, below, face_down if xray else revealed)
        laid[str(number)] += pieces(face_up, above, face_up)
    return laid


def _pile_places(layout: Layout) -> list[str]:
    # Counted from the end, which stays put until the last card has been seen.
    return [f"0.{left}" for left in range(len(layout.turned + layout.draw_pile), 0, -1)]


def _labels(start: Layout) -> dict[Card | None, str]:
    labels = dict(zip(start.turned + start.draw_pile, _pile_places(start), strict=True))
    for number, face_down, face_up in start.columns:
        labels |= {card: f"{number}.{depth}" for depth, card in enumerate(face_down + face_up)}
    return labels


def targets(game: Game) -> dict[str, list[str]]:
    """The piles that each card may go to."""
    places: dict[str, list[str]] = {}
    for move in game.legal_moves():
        if move.card:
            pile = str(move.column or SUIT_LETTERS[move.card.suit])
            places.setdefault(str(move.card), []).append(pile)
    return places


def safe_cards(view: View) -> list[str]:
    """The cards that can go home now, and that no card in play can need."""
    ready = [move.card for move in view.legal_moves() if move.card and move.is_home]
    return [str(card) for card in ready if view.is_safe(card)]


def memory(game: Game, *, xray: bool = False) -> list[dict[str, Any]]:
    return pile_in_order(game.position if xray else game.view)


def pile_in_order(layout: Layout) -> list[dict[str, Any]]:
    """The pile in the order drawn: the cards seen so far, and which of them drawing can reach."""
    reach = layout.draws_to_reach()
    return [
        {"card": str(card) if card else None, "reach": card in reach}
        for card in layout.turned + layout.draw_pile
    ]


def narrate(before: View, move: Move, after: View) -> str:
    """A move and what it brought to light, for a screen reader."""
    words = f"{describe(before, move)}."
    column = before.column_uncovered_by(move)
    if column and column.hidden and (turned := after.columns[column.number - 1].last):
        return f"{words} That turns the {turned.name}."
    if column and not column.hidden:
        return f"{words} Column {column.number} is empty."
    if after.top and after.top != before.top:
        return f"{words} The {after.top.name} is on top."
    return words
