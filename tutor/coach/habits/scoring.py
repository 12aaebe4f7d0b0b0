"""Asking the habits about each move, and putting the moves in order."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from tutor.coach.habits import remarks
from tutor.coach.habits.counts import Count
from tutor.coach.habits.detectors import cards_worth_drawing, has_unseen
from tutor.coach.habits.habit import CourseHabit, Habit, counts_of
from tutor.coach.habits.hidden import AT_ONCE
from tutor.coach.habits.home import do_not_rush_home
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans, plans_of
from tutor.coach.habits.reasons import Named, Reason
from tutor.rules import DRAW, Move, TutorError, View


class HabitError(TutorError):
    """A learner's habit failed, or gave something that is not a reason."""


class Weighed(NamedTuple):
    """A move and its reasons, the weightiest first."""

    move: Move
    reasons: tuple[Reason, ...]
    score: float

    @property
    def pointless(self) -> bool:
        return self.score < 0 and any(reason.pointless for reason in self.reasons)


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", None) or type(function).__name__)


def checked_habits(habits: Iterable[Habit]) -> tuple[Habit, ...]:
    """``habits`` as a tuple, or an error that says what they should be."""
    listed = tuple(habits) if isinstance(habits, Iterable) else None
    if listed is None or not all(map(callable, listed)):
        raise TutorError(
            f"habits must be a list of functions, such as [*HABITS, mine], not {habits!r:.60}."
        )
    return tuple(habit for place, habit in enumerate(listed) if habit not in listed[:place])


def plans_by(view: View, habits: Sequence[Habit]) -> Plans:
    """The plans as ``habits`` rank them. Making plans at all is the first habit's doing."""
    return plans_of(view, _planning_counts(tuple(h for h in habits if isinstance(h, CourseHabit))))


@cache
def _planning_counts(habits: tuple[CourseHabit, ...]) -> tuple[Count, ...]:
    return counts_of(habits) if any(habit.key == HabitKey.HIDDEN for habit in habits) else ()


def weigh_all(
    view: View, habits: Sequence[Habit], moves: Iterable[Move] | None = None
) -> list[Weighed]:
    """Every legal move, or these ``moves``, best first.

    A tie goes to the best plan, then home, a column card, the pile, a draw.
    """
    plans = plans_by(view, habits)
    weighed = [_weigh(plans, move, habits) for move in moves or view.legal_moves()]

    def order(each: Weighed) -> tuple[object, ...]:
        leads = each.score <= AT_ONCE and plans.best is not None and plans.best.move == each.move
        return not each.pointless, each.score, leads

    if len(weighed) > 1:
        weighed.sort(key=order, reverse=True)
    if weighed and weighed[0].score <= 0 and not _worth_playing(weighed[0]):
        weighed = [_look_ahead(view, each, habits) for each in weighed]
        weighed.sort(key=order, reverse=True)
    return weighed


def weigh(view: View, move: Move, habits: Sequence[Habit]) -> Weighed:
    """What the habits say about one legal move."""
    return _weigh(plans_by(view, habits), move, habits)


def _weigh(plans: Plans, move: Move, habits: Sequence[Habit]) -> Weighed:
    reasons: list[Reason] = []
    for habit in habits:
        if not isinstance(habit, CourseHabit):
            reasons += _ask(plans.view, move, habit)
        elif habit.rule and (said := habit.rule(plans, move)):
            reasons += [said] if isinstance(said, Reason) else said
    if any(reason.excuses for reason in reasons):
        reasons = [reason for reason in reasons if not (reason.idle and reason.weight < 0)]
    if remark := _remark(plans.view, move, reasons, habits):
        reasons.append(remark)
    return _weighed(move, reasons)


def _ask(view: View, move: Move, habit: Habit) -> list[Reason]:
    """What a learner's own habit says."""
    try:
        return _signed(habit(view, move), name_of(habit))
    except Exception as error:
        raise HabitError(
            f'The habit "{name_of(habit)}" failed on the move {move}: '
            f"{type(error).__name__}: {error}"
        ) from error


def _weighed(move: Move, reasons: Sequence[Reason]) -> Weighed:
    if len(reasons) == 1:
        return Weighed(move, (reasons[0],), reasons[0].weight)
    ordered = tuple(sorted(reasons, key=lambda reason: -reason.weight))
    return Weighed(move, ordered, _total(reasons))


def _total(reasons: Iterable[Reason]) -> float:
    return sum(reason.weight for reason in reasons)


def _signed(said: object, habit: str) -> list[Reason]:
    """What a learner's habit returned, as reasons that bear its name."""
    several = isinstance(said, Iterable) and not isinstance(said, str)
    reasons = []
    for each in said if several else [said]:  # type: ignore[attr-defined]
        if each is None:
            continue
        if not isinstance(each, Reason):
            raise TypeError(f'it must return a Reason("…", weight=1) or None, not {each!r:.40}')
        if not isinstance(each, Named):
            each = copy.copy(each)
            object.__setattr__(each, "habit", habit)
        reasons.append(each)
    return reasons


def _remark(
    view: View, move: Move, reasons: Sequence[Reason], habits: Sequence[Habit]
) -> Reason | None:
    """What is left to say once the habits have spoken."""
    if move.card is None:
        if reasons:
            return None
        alive = has_unseen(view) or cards_worth_drawing(view)
        return remarks.Draws(not view.draw_pile) if alive else remarks.DeadPile()
    if move.is_home:
        judged = do_not_rush_home in habits
        return None if judged else remarks.GoesHome(move.card)
    if not any(reason.weight > 0 for reason in reasons) and (
        idle := remarks.idle_shift(view, move)
    ):
        return idle
    return None if reasons else remarks.Fits(move.card)


def _worth_playing(weighed: Weighed) -> bool:
    """A card that fits is played unless the habits are against it. A draw needs an aim."""
    return weighed.score > 0 or (weighed.score == 0 and not weighed.move.is_draw)


def _look_ahead(view: View, draw: Weighed, habits: Sequence[Habit]) -> Weighed:
    """Give a draw the reason of the first pile card that the habits would play."""
    if not draw.move.is_draw or has_unseen(view):
        return draw
    said = [reason for reason in draw.reasons if not isinstance(reason, remarks.Draws)]
    for card in cards_worth_drawing(view):
        draws = (DRAW,) * view.draws_to_reach()[card]
        there = view.drawn_to(card)
        for move in there.legal_moves():
            if move.card == card and _worth_playing(ahead := weigh(there, move, habits)):
                aim = remarks.DrawsTo(Plan(view, (*draws, move)), ahead.reasons[0])
                return _weighed(draw.move, [*said, aim])
    return draw


def is_recommended(view: View, best: Weighed) -> bool:
    """Whether the habits would play their best move, and are not just out of ideas."""
    return _worth_playing(best) or (best.move.is_draw and best.score == 0 and has_unseen(view))
