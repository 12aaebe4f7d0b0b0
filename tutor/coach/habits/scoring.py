"""Asking the habits about each move, and putting the moves in order."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.coach.habits import HABITS, Habit, remarks
from tutor.coach.habits.detectors import cards_worth_drawing, needs_no_plan, pile_is_dead
from tutor.coach.habits.home import do_not_rush_home
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.planner import Plan, drawn_to, has_unseen
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.rules import Move, TutorError, View

#: The most that the four habits give a move which neither turns a card nor sends a safe one home.
_MOST_FOR_PREPARING = 6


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

    @property
    def order(self) -> tuple[bool, float, tuple[int, ...]]:
        tie = next((reason.precedence for reason in self.reasons if reason.precedence), ())
        return not self.pointless, self.score, tie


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


def weigh_all(view: View, habits: Sequence[Habit]) -> list[Weighed]:
    """Every legal move, best first. A tie goes to home, then a column card, the pile, a draw."""
    weighed = [weigh(view, move, habits) for move in view.legal_moves()]
    if len(weighed) > 1:
        weighed.sort(key=lambda each: each.order, reverse=True)
    if weighed and weighed[0].score <= 0 and not _worth_playing(weighed[0]):
        weighed = [_look_ahead(view, each, habits) for each in weighed]
        weighed.sort(key=lambda each: each.order, reverse=True)
    return weighed


def favourite(view: View, habits: Sequence[Habit]) -> Weighed | None:
    """The first of ``weigh_all``, found without making plans where no plan could come first."""
    moves = view.legal_moves()
    rushes = do_not_rush_home not in habits
    if ends := [m for m in moves if needs_no_plan(view, m) or (rushes and m.is_home)]:
        best = max((weigh(view, move, habits) for move in ends), key=lambda each: each.order)
        own = [habit for habit in habits if habit not in HABITS]
        extras = (_total(_ask(view, move, own)) for move in moves if own and move not in ends)
        if best.score > _MOST_FOR_PREPARING + max(0, max(extras, default=0)):
            return best
    return next(iter(weigh_all(view, habits)), None)


def weigh(view: View, move: Move, habits: Sequence[Habit]) -> Weighed:
    """What the habits say about one legal move."""
    reasons = _ask(view, move, habits)
    if len(reasons) > 1:
        reasons = _with_one_plan(reasons)
    if remark := _remark(view, move, reasons):
        reasons.append(remark)
    return _weighed(move, reasons)


def _ask(view: View, move: Move, habits: Sequence[Habit]) -> list[Reason]:
    reasons: list[Reason] = []
    for habit in habits:
        try:
            if (said := habit(view, move)) is not None:
                reasons += [said] if isinstance(said, Named) else _signed(said, name_of(habit))
        except Exception as error:
            raise HabitError(
                f'The habit "{name_of(habit)}" failed on the move {move}: '
                f"{type(error).__name__}: {error}"
            ) from error
    return reasons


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


def _with_one_plan(reasons: list[Reason]) -> list[Reason]:
    plans = [reason for reason in reasons if isinstance(reason, Prepares)]
    best = max(reversed(plans), key=lambda reason: reason.weight, default=None)
    return [reason for reason in reasons if reason is best or not isinstance(reason, Prepares)]


def _remark(view: View, move: Move, reasons: Sequence[Reason]) -> Reason | None:
    """What is left to say once the habits have spoken."""
    if move.card is None:
        if reasons:
            return None
        return remarks.DeadPile() if pile_is_dead(view) else remarks.Draws(not view.draw_pile)
    if move.is_home:
        judged = any(reason.weight < 0 or reason.habit == HabitKey.HOME for reason in reasons)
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
        there = drawn_to(view, card)
        assert there is not None
        for move in there.legal_moves():
            if move.card == card and _worth_playing(ahead := weigh(there, move, habits)):
                aim = remarks.DrawsTo(view, Plan((move,)), ahead.reasons[0])
                return _weighed(draw.move, [*said, aim])
    return draw


def is_recommended(view: View, best: Weighed) -> bool:
    """Whether the habits would play their best move, and are not just out of ideas."""
    return _worth_playing(best) or (best.move.is_draw and best.score == 0 and has_unseen(view))
