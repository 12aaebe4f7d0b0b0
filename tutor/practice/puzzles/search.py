"""Whether a puzzle's goal can still be reached: a line that shows it, a proof, or neither."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from tutor.practice.puzzles.goals import Goal
from tutor.rules import DRAW, Move, Position
from tutor.rules.reach import Line

#: The positions that one search may make: about a quarter of a second.
SEARCH_LIMIT = 20_000


class Reach(NamedTuple):
    """``line`` meets the goal. With none, the goal is ``lost`` only if every line was tried."""

    line: Line | None
    lost: bool = False


def reach(goal: Goal, start: Position, now: Position, card_moves: int | None) -> Reach:
    """Look for a way from ``now`` to the goal, in at most ``card_moves`` and any draws."""
    fewest = {_key(now): 0}
    queue: list[tuple[int, int, int, Position, Line]] = [(0, 0, 0, now, ())]
    made = 0
    while queue:
        if made > SEARCH_LIMIT:
            return Reach(None)
        _, used, _, here, line = heapq.heappop(queue)
        for draws, ready in _drawing(here):
            made += 1
            if goal.met(start, ready):
                return Reach(line + draws)
            for move in () if used == card_moves else _card_moves(ready, bool(draws)):
                there, made = ready.after(move), made + 1
                if goal.met(start, there):
                    return Reach((*line, *draws, move))
                if used + 1 < fewest.get(key := _key(there), used + 2):
                    fewest[key] = used + 1
                    # A win is too far off to try every shorter line first.
                    far = -sum(there.home) if goal.is_win else 0
                    heapq.heappush(queue, (far, used + 1, made, there, (*line, *draws, move)))
    return Reach(None, lost=True)


def card_lines(position: Position) -> Iterator[Line]:
    """Each card move that drawing alone allows, after the draws that it needs."""
    for draws, ready in _drawing(position):
        for move in _card_moves(ready, bool(draws)):
            yield (*draws, move)


def _drawing(position: Position) -> Iterator[tuple[Line, Position]]:
    """The position itself, and each other that draws lead to, with those draws."""
    draws: Line = ()
    seen = set()
    # An earlier trip allows all that a later one does, so no state of the pile is needed twice.
    while len(position.turned) not in seen:
        yield draws, position
        seen.add(len(position.turned))
        if not position.can_draw:
            return
        draws, position = (*draws, DRAW), position.after(DRAW)


def _card_moves(position: Position, drawn: bool) -> list[Move]:
    """After draws only the pile's card moves: any other could as well be made before them."""
    moves = position.legal_moves()
    return [move for move in moves if move.card and (move.card == position.top or not drawn)]


def _key(position: Position) -> object:
    rules = position.rules
    pile = None if rules.open_pile else (len(position.turned), rules.trips and position.trip)
    return position.columns, position.home, pile
