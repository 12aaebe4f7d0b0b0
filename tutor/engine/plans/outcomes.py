"""What a plan uses up and what it leaves, as sets of cards for the habits to count."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.cardsets import next_home
from tutor.engine.jit import zeros
from tutor.engine.plans.encoding import (
    LIMITED,
    NOBODY,
    REACH_BACK,
    TAKE_BACK,
    THREE,
    TIDY_COLUMNS,
    TIDY_PILE,
    TOP_ONLY,
    PackedState,
    Scene,
    pack,
    safe_cards,
)
from tutor.engine.plans.listing import buried, known_layout
from tutor.engine.plans.lookahead import CUT_SHORT, MOVABLE, MOVED, SHOWN, look_ahead
from tutor.engine.plans.movegen import with_place
from tutor.engine.plans.search import ROW_SIZE, write
from tutor.rules import View

#: "Soon" is within this many card moves. Draws, splits and safe cards going home are not counted.
SOON = 3
_MOST_POSITIONS = 700


class Outcome(NamedTuple):
    """Each field is a set of cards, unless its note says otherwise."""

    #: How many cards lay hidden in the column that the plan turns. 0 if it turns none.
    depth: int
    end: PackedState
    #: What it puts on columns: all of them, those from the pile or home, and those that
    #: empty a column.
    placed: int
    spent: int
    emptying: int
    #: What it sends home before it is safe.
    rushed: int
    unseen: int
    #: The cards that still lie on hidden ones, each the first of its column.
    covering: int
    #: The cards that have somewhere to go at its end, and those that can have soon.
    movable: int
    movable_soon: int
    #: The pile cards and first cards that can be moved soon, and the pile cards that can show soon.
    moved_soon: int
    shown_soon: int
    #: Whether a card that is left out of those three surely cannot.
    exact: bool
    #: Its draws and moves to columns, where it is known as ordinary moves.
    length: int = 0

    @property
    def waiting(self) -> int:
        """The cards that must find somewhere to go, or hide others for good."""
        return self.unseen | self.covering


def outcomes(start: Scene, ends: Sequence[PackedState], soon: int = SOON) -> list[Outcome]:
    """The outcome of each plan from ``start``, given the state that it ends in."""
    found = zeros(len(ends), ROW_SIZE)
    for index, end in enumerate(ends):
        write(found, index, end)
    flags = _looking_ahead(start)
    rows, seen = zeros(_MOST_POSITIONS, ROW_SIZE), zeros(4 << _MOST_POSITIONS.bit_length())
    look_ahead(found, rows, known_layout(start), seen, flags, soon)
    begin, depths, unseen = start.state, dict(start.stacks), start.unseen
    covering = sum(1 << card for card in depths if card != NOBODY)
    return [
        Outcome(
            depth=depths[end.left] if end.left != NOBODY else 0,
            end=end,
            placed=(end.up & ~begin.up) | (end.up & begin.bases & ~end.bases),
            spent=end.up & ~begin.up,
            emptying=end.up & begin.bases & ~end.bases & ~covering,
            rushed=end.home & ~begin.home & ~safe_cards(end.home),
            unseen=unseen,
            covering=covering & end.bases,
            movable=with_place(end) | next_home(end.home),
            movable_soon=found[index, MOVABLE],
            moved_soon=found[index, MOVED],
            shown_soon=found[index, SHOWN],
            exact=not (found[index, CUT_SHORT] or flags & TOP_ONLY),
        )
        for index, end in enumerate(ends)
    ]


def outcome_between(view: View, end: View) -> Outcome:
    """The outcome of any line from ``view`` to ``end`` that shows no new card but by its last."""
    start, state = pack(view), pack(end).state
    left = (card for card, _ in start.stacks if card != NOBODY and not state.bases >> card & 1)
    state = state._replace(turned=max(state.turned - buried(start), 0), left=next(left, NOBODY))
    return outcomes(start, [state])[0]


def _looking_ahead(scene: Scene) -> int:
    flags = scene.flags | TIDY_COLUMNS
    if flags & TAKE_BACK:
        flags |= REACH_BACK
    if not flags & (THREE | LIMITED):
        return flags | TIDY_PILE
    return flags | TOP_ONLY if scene.looking else flags
