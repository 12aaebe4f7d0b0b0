"""The four habits. Each is a function from a view and a move to a reason, or to None."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tutor.coach.habits import detectors, reasons
from tutor.coach.habits.planner import has_unseen
from tutor.coach.habits.reasons import Reason
from tutor.rules import Move, View

Habit = Callable[[View, Move], Reason | Iterable[Reason] | None]


def turn_hidden_cards_first(view: View, move: Move) -> Reason | None:
    """Habit 1: turn a hidden card, from the deepest column first, or prepare to turn one."""
    column = view.column_uncovered_by(move)
    if column and column.hidden:
        return detectors.turning(view, column)
    if prepares := detectors.prepared_turn(view, move):
        return prepares
    if move.is_draw and has_unseen(view):
        return detectors.looking(view)
    if move.card and move.card == view.top and not move.is_home:
        return detectors.idle_pile_card(view, move.card)
    return None


def do_not_rush_home(view: View, move: Move) -> Reason | None:
    """Habit 2: send a card home once no card still in play can need it."""
    if move.card is None or not move.is_home:
        return detectors.freed_safe_card(view, move)
    if view.is_safe(move.card):
        return reasons.SafeHome(move.card)
    if detectors.is_as_good_as_won(view):
        return reasons.NothingLeftToLose(move.card)
    return reasons.UnsafeHome(move.card, detectors.may_need(view, move.card))


def think_before_emptying(view: View, move: Move) -> Reason | None:
    """Habit 3: empty a column when a king is waiting, and give it to a king on hidden cards."""
    if column := detectors.column_emptied_by(view, move):
        if king := detectors.waiting_king(view):
            home = view.column_of(king)
            return reasons.EmptiesForKing(column.number, king, home.number if home else None)
        return reasons.EmptiesForNothing(column.number, next(iter(detectors.spaces(view)), None))
    return detectors.choice_of_king(view, move)


def keep_colours_in_step(view: View, move: Move) -> Reason | None:
    """Habit 4: when one colour lags at home, prefer the moves that free its next cards."""
    behind, wanted = detectors.lagging_cards(view)
    if move.is_home and move.card in wanted:
        return reasons.CatchesUp(move.card, behind)
    for card, plan in detectors.home_plans_begun_by(view, move) if wanted else ():
        if card in wanted:
            return reasons.FreesLaggingCard(view, plan, card, behind)
    return None


#: Each habit by its short name, which is also the ``habit`` of its reasons.
BY_NAME: dict[str, Habit] = {
    "hidden": turn_hidden_cards_first,
    "home": do_not_rush_home,
    "empty": think_before_emptying,
    "step": keep_colours_in_step,
}
TITLES = {
    "hidden": "Turn hidden cards first",
    "home": "Do not rush cards home",
    "empty": "Think before emptying a column",
    "step": "Keep red and black in step",
}
HABITS: tuple[Habit, ...] = tuple(BY_NAME.values())
