"""Moves that the table makes for the learner: auto, one tap and "Finish for me"."""

from __future__ import annotations

from tutor.rules import Card, Game, Move, Position, View
from tutor.rules.notation import moves_of_card


def auto_move(game: Game) -> Move | None:
    """A safe card to send home, if there is one."""
    view = game.view
    for move in game.legal_moves():
        if move.card is None or not move.is_home or not view.is_safe(move.card):
            continue
        # In draw 3, taking a turned-over card shifts every later three.
        if view.rules.draw == 3 and move.card == view.top:
            continue
        if move.card not in _taken_back(game):
            return move
    return None


def _taken_back(game: Game) -> set[Card]:
    """The cards taken from home that have not yet been built on, which is what they came for."""
    cards: set[Card] = set()
    if not game.rules.take_back:
        return cards
    for before, move in zip(game.positions, game.history, strict=False):
        if move.card is None:
            continue
        if move.column is None:
            cards.discard(move.card)
            continue
        cards -= {before.columns[move.column - 1].last}
        if before.is_home(move.card):
            cards.add(move.card)
    return cards


def tap_move(view: View, card: Card) -> Move:
    """Where one tap sends a card: home if safe, else to the next column along, else home."""
    moves = moves_of_card(view, card)
    source = view.column_of(card)

    def order(move: Move) -> int:
        if move.column is None:
            return -1 if view.is_safe(card) else len(view.columns)
        if view.columns[move.column - 1].empty and source and not source.face_down:
            return len(view.columns) + 1
        return (move.column - 1 - (source.number if source else 0)) % len(view.columns)

    return min(moves, key=order)


def all_face_up(position: Position) -> bool:
    """Whether the game has come far enough to be finished for the learner."""
    hidden = any(column.face_down for column in position.columns)
    return not hidden and not position.won and None not in position.draw_pile + position.turned
