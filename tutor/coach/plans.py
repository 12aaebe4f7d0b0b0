"""Short plans with the cards already seen: how to turn a hidden card, or get a card home.

The search works backwards as a person does: "the 8♣ needs a red 9; the 9♥ is in the pile; it
needs a black 10". It finds most plans but not all, so no sentence may claim that there is none.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.rules import DRAW, Card, Column, Move, View
from tutor.rules.cards import KING, PARENTS
from tutor.rules.reach import Line, pile_is_open

#: The most card moves in one plan. Longer ones are rare, and nobody can hold them in mind.
LONGEST = 9


class Plan(NamedTuple):
    """Card moves, and what they use up. The draws between them may be left out.

    ``cost`` counts pile cards put on columns, unsafe cards sent home and limited trips spent.
    """

    moves: Line = ()
    cost: int = 0

    @property
    def effort(self) -> tuple[int, int]:
        return self.cost, len(self.moves)

    def needs_draw(self, view: View) -> bool:
        card = self.moves[0].card
        return card != view.top and in_pile(view, card)

    def first(self, view: View) -> Move:
        """The move to play now."""
        return DRAW if self.needs_draw(view) else self.moves[0]

    def line(self, view: View) -> Line:
        """The plan as ordinary moves, draws included."""
        if DRAW in self.moves:
            return self.moves
        line: list[Move] = []
        for move in self.moves:
            assert move.card is not None
            for step in (*[DRAW] * view.draws_to_reach().get(move.card, 0), move):
                line.append(step)
                view = view.after(step)
        return tuple(line)


def in_pile(view: View, card: Card | None) -> bool:
    """Whether ``card`` has been seen in the draw pile or the turned-over pile."""
    return card is not None and (card in view.turned or card in view.draw_pile)


def drawn_to(view: View, card: Card) -> View | None:
    """The table once drawing has brought this pile card to the top, if it ever does."""
    pile = view.turned + view.draw_pile
    place, shown, trip = pile.index(card) + 1, len(view.turned), view.trip
    if place == shown:
        return view
    last = place == len(pile)
    if place < shown or not (last or (place - shown) % view.rules.draw == 0):
        if trip == view.rules.trips or not (last or place % view.rules.draw == 0):
            return None
        trip += 1
    return View(view.columns, pile[place:], pile[:place], view.home, trip, view.rules)


def cost_of(view: View, move: Move) -> int:
    """1 for a move that uses something up, and 0 for a free one."""
    assert move.card is not None
    if move.is_home:
        return not view.is_safe(move.card)
    return view.column_of(move.card) is None


def plans_to_turn(view: View) -> dict[int, Plan]:
    """The cheapest plan found for each column whose next hidden card can be turned."""
    return _plans_to_turn(_settled(view))


def plans_to_send_home(view: View) -> dict[Card, Plan]:
    """The cheapest plan found for each card that a home pile needs next."""
    return _plans_to_send_home(_settled(view))


@lru_cache(maxsize=64)
def _settled(view: View) -> View:
    """One view for all those that differ only by draws which change nothing."""
    if not pile_is_open(view):
        return view
    seen = tuple(filter(None, view.turned + view.draw_pile))
    return View(view.columns, seen, (), view.home, 2, view.rules)


@lru_cache(maxsize=512)
def _plans_to_turn(view: View) -> dict[int, Plan]:
    start = _Try(view, Plan())
    return {
        column.number: found.plan
        for column in view.columns
        if column.face_up and column.face_down
        if (found := _off_column(start, column.face_up[0], later=0))
    }


@lru_cache(maxsize=512)
def _plans_to_send_home(view: View) -> dict[Card, Plan]:
    start = _Try(view, Plan())
    wanted = [Card(rank + 1, suit) for suit, rank in enumerate(view.home) if rank < KING]
    return {card: found.plan for card in wanted if (found := _to_home(start, card, later=0))}


class _Try(NamedTuple):
    """A plan under way, and the table that it has reached."""

    view: View
    plan: Plan

    def has_room(self, later: int) -> bool:
        """Whether one more move fits, with ``later`` moves still to follow it."""
        return len(self.plan.moves) + later < LONGEST

    def then(self, move: Move, later: int) -> _Try | None:
        """This try with ``move`` played, unless the moves that prepared it have spoiled it."""
        assert move.card is not None
        view = drawn_to(self.view, move.card) if in_pile(self.view, move.card) else self.view
        if view is None or not self.has_room(later) or not _can_move(view, move):
            return None
        if later and (source := view.column_uncovered_by(move)) and source.face_down:
            return None  # a plan ends where it meets an unseen card
        trips = view.trip - self.view.trip if view.rules.trips else 0
        cost = self.plan.cost + cost_of(view, move) + trips
        return _Try(view.after(move), Plan((*self.plan.moves, move), cost))


def _can_move(view: View, move: Move) -> bool:
    """Whether the card can be picked up, and a home pile wants it. A column's place is known."""
    card = move.card
    assert card is not None
    column = view.column_of(card)
    if move.is_home:
        return view.is_next_home(card) and card == (column.last if column else view.top)
    if column:
        return view.rules.split_runs or card == column.face_up[0]
    return card == view.top or _worth_taking_back(view, card)


def _worth_taking_back(view: View, card: Card) -> bool:
    return view.rules.take_back and view.home[card.suit] == card.rank and not view.is_safe(card)


def _cheapest(tries: Iterable[_Try | None]) -> _Try | None:
    return min(filter(None, tries), key=lambda found: found.plan.effort, default=None)


def _off_column(start: _Try, card: Card, later: int) -> _Try | None:
    return _cheapest((_to_column(start, card, later), _to_home(start, card, later)))


def _to_column(start: _Try, card: Card, later: int) -> _Try | None:
    if not start.has_room(later):
        return None
    places = _spaces(start, later + 1) if card.rank == KING else _parents(start, card, later + 1)
    return _cheapest(ready.then(Move(card, number), later) for ready, number in places)


def _spaces(start: _Try, later: int) -> Iterator[tuple[_Try, int]]:
    """Each way to have an empty column, with its number."""
    bare = [column for column in start.view.columns if not column.face_down]
    for column in bare:
        if not column.face_up:
            yield start, column.number
            return
    for number, _, (first, *_) in bare:
        emptied = first.rank != KING and _off_column(start, first, later)
        if emptied and emptied.view.columns[number - 1].empty:
            yield emptied, number


def _parents(start: _Try, card: Card, later: int) -> Iterator[tuple[_Try, int]]:
    """Each way to have a column end in a card that takes ``card``, with its number."""
    view = start.view
    for parent in PARENTS[card]:
        if column := view.column_of(parent):
            cover = _cover(column, parent)
            if cover is None:
                yield start, column.number
            # The cover is this card's twin, so moving it to a column would gain nothing.
            elif cover != card:
                freed = _to_home(start, cover, later)
                if freed and freed.view.columns[column.number - 1].last == parent:
                    yield freed, column.number
        elif in_pile(view, parent) or _worth_taking_back(view, parent):
            placed = _to_column(start, parent, later)
            if placed and (number := placed.plan.moves[-1].column):
                yield placed, number


def _to_home(start: _Try, card: Card, later: int) -> _Try | None:
    view = start.view
    below = card.rank - view.home[card.suit] - 1
    if below < 0 or not start.has_room(later + below):
        return None
    if not (view.column_of(card) or in_pile(view, card)):
        return None
    ready = _to_home(start, Card(card.rank - 1, card.suit), later + 1) if below else start
    if ready and (column := ready.view.column_of(card)) and (cover := _cover(column, card)):
        ready = _off_column(ready, cover, later + 1)
    return ready and ready.then(Move(card), later)


def _cover(column: Column, card: Card) -> Card | None:
    """The card that lies on ``card``."""
    above = column.face_up.index(card) + 1
    return column.face_up[above] if above < len(column.face_up) else None
