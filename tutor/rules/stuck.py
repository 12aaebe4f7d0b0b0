"""Whether a table is stuck, judged from the cards seen alone."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from functools import lru_cache

from tutor.rules.cards import KING
from tutor.rules.moves import DRAW, Move
from tutor.rules.position import View

Line = tuple[Move, ...]


def is_stuck(view: View) -> bool:
    """No moves can turn a hidden card, show a new pile card or get more cards home than now."""
    return not view.won and way_forward(view) is None


@lru_cache(maxsize=256)
def way_forward(view: View) -> Line | None:
    """A line with the fewest card moves that shows a new card or gets more cards home than now."""
    if not view.pile_seen:
        return (DRAW,)
    if None in view.turned or any(column.turning for column in view.columns):
        return ()
    seen = {_key(view)}
    queue: deque[tuple[View, Line]] = deque([(view, ())])
    while queue:
        here, line = queue.popleft()
        for steps, there in _successors(here):
            if sum(there.home) > sum(view.home) or any(c.turning for c in there.columns):
                return line + steps
            if (key := _key(there)) not in seen:
                seen.add(key)
                queue.append((there, line + steps))
    return None


def _successors(view: View) -> Iterator[tuple[Line, View]]:
    for move in view.legal_moves():
        if move.card is not None and move.card != view.top:
            yield (move,), view.after(move)
    drawn, count = view, 0
    ends = [column.last for column in view.columns if column.last]
    for card, draws in view.draws_to_reach().items():
        if card.rank == KING or view.is_next_home(card) or any(map(card.fits_on, ends)):
            while count < draws:
                drawn, count = drawn.after(DRAW), count + 1
            for move in drawn.legal_moves():
                if move.card == card:
                    yield (DRAW,) * draws + (move,), drawn.after(move)


def _key(view: View) -> Hashable:
    columns = frozenset((column.hidden, column.face_up) for column in view.columns)
    if view.rules.trips is not None:
        return columns, view.home, len(view.turned), view.trip
    return columns, view.home, len(view.turned) if view.rules.draw == 3 else 0
