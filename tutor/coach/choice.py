"""The tutor's choice: the habits' own plan, unless the samples favour another.

The habits' plan is taken only if it holds up before each of its card moves. So once begun it is
seen through, and following the tutor always ends. On the way it may play a pile card that
the plan would draw past.
"""

from __future__ import annotations

from functools import lru_cache

from tutor.coach.habits import HABITS
from tutor.coach.habits.detectors import is_as_good_as_won, is_free_for_home
from tutor.coach.habits.players import habit_line
from tutor.coach.order import groups_in_order, sameness
from tutor.engine import odds
from tutor.rules import DRAW, Move, View
from tutor.words.lines import Leg

#: A plan of the habits with more stretches than this is only wandering.
_MOST_STRETCHES = 14


def tutors_plan(view: View) -> odds.Choice | None:
    """The tutor's moves up to the end of a plan. Asking again after each gives the rest."""
    return odds.choose(view, tutors_move)


@lru_cache(maxsize=1024)
def tutors_move(view: View) -> Move | None:
    """None when the game is won or stuck, or a card waits to be named."""
    thinning = _thinning(view)
    return _as_listed(view, thinning) if thinning else _planned_move(view)


def _thinning(view: View) -> Move | None:
    """A pile card to play on the way, where the plan would draw past it."""
    step = odds.next_step(view)
    draws = step and step.planned and _planned_move(view) == DRAW
    return odds.thinning_move(view) if draws else None


def needed(plan: list[Leg]) -> list[Leg]:
    """The tutor's ``plan`` without the cards that only thin the pile."""
    places = {leg.onto for leg in plan}
    return [leg for leg in plan if leg.card in places or not _thinning(leg.view)]


@lru_cache(maxsize=1024)
def _planned_move(view: View) -> Move | None:
    step = odds.next_step(view)
    if step is None:
        return None
    usual = habit_line(view)[0]
    if usual == step.move:
        return usual
    if not step.planned:
        # Either every way wins or the search has none, though it may have left a take-back out.
        if is_as_good_as_won(view) and step.move.column and usual.is_draw:
            return _as_listed(view, step.move)  # it saves draws
        if is_as_good_as_won(view) or not view.rules.take_back:
            return usual
    elif _is_tidy(view, usual) or odds.can_come_first(view, usual) or _holds_up(view):
        return usual
    return _as_listed(view, step.move)


def _is_tidy(view: View, move: Move) -> bool:
    """Whether ``move`` sends home a safe card that every plan of the search sends too."""
    card = move.card
    if card is None or not move.is_home or (card == view.top and view.rules.draw == 3):
        return False
    return is_free_for_home(view, card)


def _holds_up(view: View) -> bool:
    """Whether the habits' whole plan ties with the search's, now and before each card move."""
    moves: list[Move] = []
    tables, here = {0: view}, view
    for _ in range(_MOST_STRETCHES):
        line = habit_line(here)
        if not line:
            return False
        for move in line:
            before, here = here, here.after(move)
            if not move.is_draw and not _is_tidy(before, move):
                tables[len(moves)] = before
            moves.append(move)
        if move.is_draw and here.awaits_card:
            return False
        short = not view.hidden or (view.rules.trips is not None and move.card == before.top)
        if here.awaits_card or here.won or (short and not move.is_draw):
            return all(odds.is_as_good(table, moves[made:], here) for made, table in tables.items())
    return False


def _as_listed(view: View, move: Move) -> Move:
    """``move`` as a person would make it, and as the ranking lists it."""
    card = move.card
    if card is None or move.is_home:
        return move
    if card == view.top and view.is_next_home(card) and view.is_safe(card):
        # The search may stop a pile card on a column on its way home.
        following = odds.next_step(view.after(move))
        if following and following.move == Move(card):
            return following.move
    listed = (group[0].move for group in groups_in_order(view, HABITS))
    return next(each for each in listed if sameness(view, each) == sameness(view, move))
