"""Every table that can be reached with the cards already seen, nearest first.

Most legal moves are pointless, so the search takes macro moves: send a card home, or move the
first face-up card of a column. A card comes out of the pile or back from home only as part of a
macro move that needs it as a place. That loses nothing, since putting a card down can always wait
until something goes on it.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tutor.rules.cards import BLACK_SUITS, KING, PARENTS, RED_SUITS, Card
from tutor.rules.moves import DRAW, Move
from tutor.rules.position import View

Line = tuple[Move, ...]


class Path(NamedTuple):
    """A line, the table that it leads to, and how many cards it puts on columns.

    Shifting part of a run is not counted, as it can be shifted back.
    """

    view: View
    line: Line = ()
    cost: int = 0

    def then(self, move: Move, cost: int = 0) -> Path:
        return Path(self.view.after(move), (*self.line, move), self.cost + cost)

    @property
    def turns_card(self) -> bool:
        return any(column.turning for column in self.view.columns)


def reachable(view: View) -> Iterator[Path]:
    """The paths from ``view``, cheapest first. A path ends where it turns a hidden card.

    Of equally cheap paths, the one that soonest changes something for good comes first. So a
    player who asks again after each move keeps getting closer.
    """
    order = itertools.count()
    queue = [(0, 0, 0, next(order), Path(view))]
    seen = set()
    while queue:
        _, delay, _, _, path = heapq.heappop(queue)
        if (key := _key(path.view)) in seen:
            continue
        seen.add(key)
        yield path
        if path.turns_card:
            continue
        for step in [safe] if (safe := safe_macro_move(path)) else _macro_moves(path):
            wait = delay if path.line else _delay(view, step.line)
            heapq.heappush(queue, (step.cost, wait, -sum(step.view.home), next(order), step))


def safe_macro_move(path: Path) -> Path | None:
    """Send home a card that can never be missed, if one is at hand."""
    view = path.view
    ends = [column.last for column in view.columns if column.last]
    pile = view.draws_to_reach() if view.rules.open_pile else {}
    for card in (*ends, *pile):
        if view.is_next_home(card) and _never_missed(view, card):
            return _drawn(path, pile.get(card, 0)).then(Move(card))
    return None


def _never_missed(view: View, card: Card) -> bool:
    """Whatever could go on ``card`` can go home instead, and so can whatever goes on that."""
    others = min(view.home[suit] for suit in (BLACK_SUITS if card.red else RED_SUITS))
    return others >= card.rank - 2 and view.home[card.twin.suit] >= card.rank - 3


def _macro_moves(path: Path) -> Iterator[Path]:
    return itertools.chain(_from_columns(path), _from_pile(path))


def _from_columns(path: Path) -> Iterator[Path]:
    view = path.view
    for column in view.columns:
        for card, cover in itertools.zip_longest(column.face_up, column.face_up[1:]):
            if not view.is_next_home(card):
                continue
            if cover is None:
                yield path.then(Move(card))
            elif view.rules.split_runs:
                yield from (shifted.then(Move(card)) for shifted in _place(path, cover, cost=0))
        if column.face_up and (column.hidden or column.face_up[0].rank != KING):
            yield from _place(path, column.face_up[0])


def _from_pile(path: Path) -> Iterator[Path]:
    view, drawn = path.view, path
    for card, draws in view.draws_to_reach().items():
        if view.is_next_home(card) or not view.rules.open_pile:
            drawn = _drawn(drawn, draws - (len(drawn.line) - len(path.line)))
        if view.is_next_home(card):
            yield drawn.then(Move(card))
        if not view.rules.open_pile:
            # Here playing a pile card cannot wait: it changes which others can be reached.
            yield from _place(drawn, card)


def _place(path: Path, card: Card, cost: int = 1) -> Iterator[Path]:
    """Each way to put ``card`` on a column, fetching a card for it to lie on if need be."""
    view = path.view
    if card.rank == KING:
        places = [column.number for column in view.columns if column.empty][:1]
    else:
        places = [column.number for column in view.columns if column.last in PARENTS[card]]
    for number in places:
        yield _within_reach(path, card).then(Move(card, number), cost)
        if view.rules.split_runs:
            # The run can change twins later, so one place is as good as any other.
            return
    for parent in PARENTS[card]:
        for fetched in _fetch(path, parent):
            target = fetched.line[-1].column
            yield _within_reach(fetched, card).then(Move(card, target), cost)


def _fetch(path: Path, card: Card) -> Iterator[Path]:
    """Each way to bring ``card`` from the pile or from home to the end of a column."""
    view = path.view
    if not view.is_home(card):
        if view.rules.open_pile and (card in view.turned or card in view.draw_pile):
            yield from _place(path, card)
    elif view.rules.take_back and not _never_missed(view, card):
        top = Card(view.home[card.suit], card.suit)
        for lifted in _place(path, top):
            yield from [lifted] if top == card else _fetch(lifted, card)


def _within_reach(path: Path, card: Card) -> Path:
    in_pile = card in path.view.draw_pile or card in path.view.turned
    return _drawn(path, path.view.draws_to_reach()[card]) if in_pile else path


def _drawn(path: Path, draws: int) -> Path:
    for _ in range(draws):
        path = path.then(DRAW)
    return path


def _delay(view: View, line: Line) -> int:
    """How many draws and shifts ``line`` starts with."""

    def idle(move: Move) -> bool:
        shifts = not move.is_home and view.column_of(move.card) is not None
        return move.is_draw or (shifts and view.column_uncovered_by(move) is None)

    return sum(1 for _ in itertools.takewhile(idle, line))


def _key(view: View) -> Hashable:
    """The same for tables that differ only by moves which can be taken back at no cost."""
    length = 1 if view.rules.split_runs else None
    columns = frozenset((column.hidden, column.face_up[:length]) for column in view.columns)
    offset = None if view.rules.open_pile else len(view.turned)
    trip = view.rules.trips and view.trip
    return columns, view.home, view.turned + view.draw_pile, offset, trip
