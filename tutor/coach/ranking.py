"""The candidate moves in the habits' order, and the hint that needs no compiled code."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from tutor.coach.advice import Advice, Ranking, position_of
from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.planner import Plan, has_unseen
from tutor.coach.habits.players import habit_line, last_resort
from tutor.coach.habits.reasons import CanWait, Prepares, Reason
from tutor.coach.habits.remarks import Draws, Fits, LastResort, Pointless, ShiftsThrees
from tutor.coach.habits.scoring import Weighed, checked_habits, is_recommended, weigh_all
from tutor.rules import Game, Move, Position, View
from tutor.rules.stuck import way_on


def rank_moves(game: Game | Position | View, habits: Iterable[Habit] = HABITS) -> Ranking:
    """An Advice for each candidate move, the habits' favourite first.

    Moves that come to the same thing are listed once, and pointless ones come last.
    """
    position, habits = position_of(game), checked_habits(habits)
    view = position.view
    if view.won or position.awaits_card:
        return Ranking([], view)
    groups: dict[Hashable, list[Weighed]] = {}
    for weighed in _in_order(view, habits):
        groups.setdefault(_sameness(view, weighed.move), []).append(weighed)
    advice = (
        Advice(move, with_caveats(view, move, reasons), position, tuple(w.move for w in others))
        for (move, reasons, _), *others in groups.values()
    )
    return Ranking(advice, view)


def habit_hint(game: Game | Position | View, habits: Iterable[Habit] = HABITS) -> Advice | None:
    """The habits' favourite move, or None when won or stuck. Following it always ends."""
    ranking = rank_moves(game, habits)
    return ranking[0] if ranking and way_on(position_of(game).view) else None


def with_caveats(view: View, move: Move, reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """``reasons``, and the warning that in draw 3 no pile card is played for free."""
    regroups = view.rules.draw == 3 and view.trip != view.rules.trips and len(view.draw_pile) > 1
    if regroups and move.is_home and move.card and move.card == view.top:
        return (*reasons, ShiftsThrees(move.card))
    return tuple(reasons)


def without_idleness(reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons that still hold for a move once it turns out to begin a plan."""
    idle = (Prepares, Pointless, CanWait, Draws, Fits)
    return [reason for reason in reasons if not isinstance(reason, idle)]


def _in_order(view: View, habits: Sequence[Habit]) -> list[Weighed]:
    """The weighed moves, with the one that the habit player makes brought to the front."""
    weighed = weigh_all(view, habits)
    line = habit_line(view, habits) if way_on(view) else ()
    if not line or (line[0] == weighed[0].move and is_recommended(view, weighed[0])):
        return weighed
    move = line[0]
    plan = last_resort(view)
    if plan[0] != move:
        plan = way_on(view) or line
    (chosen,) = (each for each in weighed if each.move == move)
    if not (move.is_draw and has_unseen(view)):
        reasons = (LastResort(view, Plan(plan)), *without_idleness(chosen.reasons))
        chosen = chosen._replace(reasons=reasons)
    return [chosen, *(each for each in weighed if each.move != move)]


def _sameness(view: View, move: Move) -> Hashable:
    """The same for a king's moves to each space, and for a run's moves to each of two twins.

    A run can change twins later at no cost, unless runs may not be split.
    """
    if move.column is None:
        return move
    if view.columns[move.column - 1].empty or view.rules.split_runs:
        return move.card
    return move
