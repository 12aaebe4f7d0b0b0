"""Short plans with the cards already seen: how to turn a hidden card, or get a card home.

The search works backwards as a person does: "the 8♣ needs a red 9; the 9♥ is in the pile; it
needs a black 10". It finds most plans but not all, so no sentence may claim that there is none.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache, reduce, wraps
from typing import NamedTuple, TypeVar

from tutor.rules import DRAW, Card, Column, Move, View
from tutor.rules.cards import KING, PARENTS
from tutor.rules.reach import Line

#: The most card moves in one plan. Longer ones are rare, and nobody can hold them in mind.
LONGEST = 9
#: In draw 3, the most pile cards that a plan takes only to regroup the threes.
_MOST_SHIFTS = 2
#: Stands for the pile among the columns' numbers.
_PILE = 0

T = TypeVar("T")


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


def has_unseen(view: View) -> bool:
    """Whether drawing will show a card not seen. With real cards it can on any trip."""
    return bool(view.draws_to_unseen())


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


def once_per_view(find: Callable[[View], T]) -> Callable[[View], T]:
    """Remember the latest answer, as each habit is asked about every move of one view in turn."""
    latest: tuple[View, T] | None = None

    @wraps(find)
    def remembered(view: View) -> T:
        nonlocal latest
        known = latest  # another thread may replace it
        if known is None or known[0] is not view:
            latest = known = view, find(view)
        return known[1]

    return remembered


def plans_to_turn(view: View) -> dict[int, Plan]:
    """The cheapest plan found for each column whose next hidden card can be turned."""
    return _planner(view).to_turn


def plans_to_send_home(view: View) -> dict[Card, Plan]:
    """The cheapest plan found for each card that a home pile needs next."""
    return _planner(view).to_send_home


@once_per_view
def _planner(view: View) -> _Planner:
    # Where drawing changes nothing, all the views of a trip share their plans.
    pile = view.turned + view.draw_pile
    if view.rules.open_pile:
        view = View(view.columns, tuple(filter(None, pile)), (), view.home, 2, view.rules)
    elif view.rules.trips is None and has_unseen(view):
        # No card is taken from threes that are still being learned.
        view = View(view.columns, (), (), view.home, 2, view.rules)
    elif view.rules.trips is None and not (len(view.turned) % 3 and view.draw_pile):
        view = View(view.columns, pile, (), view.home, 2, view.rules)
    return _planner_for(view)


class _Planner:
    def __init__(self, view: View) -> None:
        where = dict.fromkeys(filter(None, view.turned + view.draw_pile), _PILE)
        for number, _, face_up in view.columns:
            where.update(dict.fromkeys(face_up, number))
        self._start = _Try(view, where, (), 0)

    @cached_property
    def to_turn(self) -> dict[int, Plan]:
        starts, found = [self._start], _turns([self._start])
        for _ in range(_MOST_SHIFTS if self._start.view.rules.draw == 3 else 0):
            if not found:
                starts = [shifted for start in starts for shifted in _shifts(start)]
                found = _turns(starts)
        return {number: Plan(best.moves, best.cost) for number, best in found.items()}

    @cached_property
    def to_send_home(self) -> dict[Card, Plan]:
        wanted = (Card(rank + 1, suit) for suit, rank in enumerate(self._start.view.home))
        return {
            card: Plan(found.moves, found.cost)
            for card in wanted
            if (found := _to_home(self._start, card, 0))
        }


_planner_for = lru_cache(maxsize=256)(_Planner)

# In each function below, ``later`` counts the moves that are still to follow the one sought.


class _Try(NamedTuple):
    """A plan under way, the table that it has reached, and where each seen card lies there."""

    view: View
    where: dict[Card, int]
    moves: Line
    cost: int

    def then(self, card: Card, target: int | None, later: int) -> _Try | None:
        """This try with one more move, unless the moves that prepared it have spoiled it."""
        view: View | None = self.view
        source = self.where.get(card)
        if source == _PILE:
            view = drawn_to(self.view, card)
        elif source:
            _, face_down, face_up = self.view.columns[source - 1]
            if later and face_down and card == face_up[0]:
                return None  # a plan ends where it meets an unseen card
            if card != face_up[0 if target else -1] and not (target and self.view.rules.split_runs):
                return None
        elif not _worth_taking_back(self.view, card):
            return None
        if view is None or len(self.moves) + later >= LONGEST:
            return None
        move = Move(card, target)
        cost = self.cost + (not source if target else not view.is_safe(card))
        if view.rules.trips:
            cost += view.trip - self.view.trip
        if not later:
            return _Try(view, self.where, (*self.moves, move), cost)  # its table is never needed
        after, where = view.after(move), self.where.copy()
        if target:
            where.update(dict.fromkeys(after.columns[target - 1].face_up, target))
        else:
            del where[card]
        return _Try(after, where, (*self.moves, move), cost)


def _turns(starts: list[_Try]) -> dict[int, _Try]:
    """For each column, the cheapest way to turn its hidden card from one of ``starts``."""
    found: dict[int, _Try] = {}
    for start in starts:
        for number, face_down, face_up in start.view.columns:
            way = _off_column(start, face_up[0], 0) if face_up and face_down else None
            if best := _cheaper(found.get(number), way):
                found[number] = best
    return found


def _shifts(start: _Try) -> list[_Try]:
    """Each way to take a pile card that is within reach, which brings others within reach."""
    view, tries = start.view, []
    for card in view.draws_to_reach():
        if view.is_next_home(card):
            tries.append(start.then(card, None, 1))
        fits = (c for c in view.columns if (card.fits_on(c.last) if c.last else card.rank == KING))
        if column := next(fits, None):
            tries.append(start.then(card, column.number, 1))
    return list(filter(None, tries))


def _worth_taking_back(view: View, card: Card) -> bool:
    return view.rules.take_back and view.home[card.suit] == card.rank and not view.is_safe(card)


def _cheaper(one: _Try | None, other: _Try | None) -> _Try | None:
    if one is None or other is None:
        return one or other
    return other if (other.cost, len(other.moves)) < (one.cost, len(one.moves)) else one


def _off_column(start: _Try, card: Card, later: int) -> _Try | None:
    return _cheaper(_to_column(start, card, later), _to_home(start, card, later))


def _to_column(start: _Try, card: Card, later: int) -> _Try | None:
    if len(start.moves) + later >= LONGEST:
        return None
    places = _spaces(start, later + 1) if card.rank == KING else _parents(start, card, later + 1)
    best = None
    for ready, number in places:
        best = _cheaper(best, ready.then(card, number, later))
    return best


def _spaces(start: _Try, later: int) -> list[tuple[_Try, int]]:
    """Each way to have an empty column, with its number."""
    bare = [(number, face_up) for number, face_down, face_up in start.view.columns if not face_down]
    for number, face_up in bare:
        if not face_up:
            return [(start, number)]
    return [
        (emptied, number)
        for number, face_up in bare
        if face_up[0].rank != KING
        and (emptied := _off_column(start, face_up[0], later))
        and emptied.view.columns[number - 1].empty
    ]


def _parents(start: _Try, card: Card, later: int) -> list[tuple[_Try, int]]:
    """Each way to have a column end in a card that takes ``card``, with its number."""
    view, places = start.view, []
    for parent in PARENTS[card]:
        if number := start.where.get(parent):
            cover = _cover(view.columns[number - 1], parent)
            if cover is None:
                return [(start, number)]
            # The cover is this card's twin, so moving it to a column would gain nothing.
            freed = cover != card and _to_home(start, cover, later)
            if freed and freed.view.columns[number - 1].last == parent:
                places.append((freed, number))
        elif number == _PILE or _worth_taking_back(view, parent):
            if placed := _to_column(start, parent, later):
                places.append((placed, placed.where[parent]))
            if places and number == _PILE == start.where.get(parent.twin) and view.rules.open_pile:
                break  # the twin would do no better
    return places


def _to_home(start: _Try, card: Card, later: int) -> _Try | None:
    below = card.rank - start.view.home[card.suit] - 1
    if card not in start.where or len(start.moves) + later + below >= LONGEST:
        return None
    ready = _to_home(start, Card(card.rank - 1, card.suit), later + 1) if below else start
    if ready and (number := ready.where.get(card)):
        cover = _cover(ready.view.columns[number - 1], card)
        ready = _off_column(ready, cover, later + 1) if cover else ready
    if ready is None or not ready.view.is_next_home(card):
        return None
    return ready.then(card, None, later)


def _cover(column: Column, card: Card) -> Card | None:
    """The card that lies on ``card``."""
    above = column.face_up.index(card) + 1
    return column.face_up[above] if above < len(column.face_up) else None


def plan_for(view: View, card: Card, *, home: bool = False) -> Plan | None:
    """The cheapest plan found that moves a seen card: anywhere, or ``home``."""
    starts, move = [_Planner(view)._start], _to_home if home else _off_column
    for _ in range(1 + _MOST_SHIFTS * (view.rules.draw == 3)):
        ways = (move(start, card, 0) for start in starts if card in start.where)
        if found := reduce(_cheaper, ways, None):
            return Plan(found.moves, found.cost)
        starts = [shifted for start in starts for shifted in _shifts(start)]
    return None
