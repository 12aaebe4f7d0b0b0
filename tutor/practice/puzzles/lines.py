"""Comparing lines of moves, whatever draws lie between."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tutor.rules import DRAW, Card, Layout, Move

#: A card and where it went: onto a card, "home", or into a "space" (any empty column).
Placing = tuple[Card, Card | str]


def placing(layout: Layout, move: Move) -> Placing | None:
    """What ``move`` does, or None for a draw."""
    if move.card is None:
        return None
    if move.column is None:
        return move.card, "home"
    return move.card, layout.columns[move.column - 1].last or "space"


def placings(layout: Layout, moves: Iterable[Move]) -> tuple[Placing, ...]:
    """What the card moves of a legal line do."""
    found = []
    for move in moves:
        if placed := placing(layout, move):
            found.append(placed)
        layout = layout.after(move)
    return tuple(found)


def same_line(layout: Layout, one: Sequence[Move], other: Sequence[Move]) -> bool:
    """Whether two lines make the same placings. Lines that end in a draw must match exactly."""
    if one[-1].is_draw or other[-1].is_draw:
        return one == other
    return placings(layout, one) == placings(layout, other)


def move_for(layout: Layout, wanted: Placing) -> Move | None:
    """The move that makes this placing now, or a draw that brings it nearer."""
    draws = layout.draws_to_reach().get(wanted[0], 0)
    ready = layout
    for _ in range(draws):
        ready = ready.after(DRAW)
    for move in ready.legal_moves():
        if placing(ready, move) == wanted:
            return DRAW if draws else move
    return None
