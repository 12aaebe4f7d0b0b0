"""A quick, untidy game, which passes through the kind of tables that learners make.

It plans nothing, so it is far quicker than the habits, and leaves plans lying there to be found.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

from tutor.rules import DRAW, Move, Position, View
from tutor.rules.cards import KING
from tutor.rules.reach import Line

# How strongly each kind of move appeals to this player.
_SAFE, _TURNS, _PREPARES, _HOME, _FITS = 1000, 60, 20, 10, 1


def random_playout(position: Position, rng: random.Random) -> Iterator[tuple[Line, Position]]:
    """Each table with the pile seen and no safe card to send home, and the moves that led there."""
    moves: Line = ()
    while position.hidden:
        view = position.view
        choices = list(options(view))
        safe = [line for line, appeal in choices if appeal == _SAFE]
        if safe:
            line = safe[0]
        elif not view.pile_seen:
            line = next((line for line, appeal in choices if appeal == _TURNS), (DRAW,))
        elif choices:
            yield moves, position
            [(line, _)] = rng.choices(choices, [appeal for _, appeal in choices])
        else:
            return
        moves += line
        for move in line:
            position = position.after(move)


def options(view: View) -> Iterator[tuple[Line, int]]:
    """Each card move that cannot be reversed, with the draws before it and its appeal."""
    for move in view.legal_moves():
        if move.card != view.top and (appeal := _appeal(view, move)):
            yield (move,), appeal
    ends = [column.last for column in view.columns if column.last]
    for card, draws in view.draws_to_reach().items():
        if card.rank == KING or view.is_next_home(card) or any(map(card.fits_on, ends)):
            there = view.drawn_to(card) or view
            for move in there.legal_moves():
                if move.card == card:
                    yield (*[DRAW] * draws, move), _appeal(there, move)


def _appeal(view: View, move: Move) -> int:
    card, uncovered = move.card, view.column_uncovered_by(move)
    if card is None:
        return 0
    if move.is_home and view.is_safe(card):
        return _SAFE
    if uncovered and uncovered.hidden:
        return _TURNS
    if move.is_home:
        return _HOME
    if card == view.top:
        waiting = (column.face_up[0] for column in view.columns if column.hidden)
        return _PREPARES if any(other.fits_on(card) for other in waiting) else _FITS
    return _FITS if uncovered and card.rank != KING else 0
