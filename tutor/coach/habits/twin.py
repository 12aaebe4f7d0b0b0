"""Habit 5: keep a place for the twin, the other card of the same rank and colour."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import has_place
from tutor.coach.habits.differences import needy, shut_out
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.engine.cardsets import KINGS, cards_in, twins
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, View
from tutor.rules.cards import PARENTS
from tutor.words.kinds import kind


def twins_shut_out(plan: Outcome) -> int:
    """A card takes the place that its twin would use. Mind a twin that may lie on hidden cards."""
    return twins(plan.placed & ~KINGS) & plan.waiting & ~plan.movable


def pile_twins_shut_out(plan: Outcome) -> int:
    """A twin in the pile blocks nothing, but with no place it cannot carry other cards either."""
    return twins(plan.placed & ~KINGS) & plan.end.pile & ~plan.movable_soon


def _covers_hidden(view: View, card: Card) -> bool:
    return any(each.hidden and each.face_up[:1] == (card,) for each in view.columns)


def _leaves_a_place(twins_of: Callable[[Outcome], int], better: Plan, worse: Plan) -> Told | None:
    view = worse.view
    mine, theirs = twins_of(better.outcome), twins_of(worse.outcome)
    own = cards_in(mine & ~theirs & ~worse.outcome.placed)
    for twin in shut_out(twins_of, better, worse):
        needing, place = needy(view, twin), kind(PARENTS[twin][0])
        if _covers_hidden(view, twin.twin) and twin not in view.unknown_cards():
            continue  # Either twin takes the place from the other, and this one turns a card.
        if any(view.column_of(card) or not view.column_of(twin) for card in own):
            # The better plan does the like, so only the number can part them.
            fewer = mine.bit_count() < theirs.bit_count()
            told = Told("shuts out fewer twins", "shuts out more twins", (twin,))
            return told if fewer else None
        if any(leg.card == twin for leg in better.essential):
            if not _covers_hidden(view, twin):
                continue
            needing += ", which lies on hidden cards"
            gain = f"gives the place to {needing}"
        elif has_place(better.end, twin):
            gain = f"leaves a {place} free for {needing}"
        elif not worse.has_way(twin):
            gain = f"does not shut out {needing}"
        else:
            continue
        loss = f"takes the last free {place} from its twin, {needing}"
        return Told(gain, loss, (twin,), twin.twin)
    return None


keep_a_place_for_the_twin = CourseHabit(
    HabitKey.TWIN,
    "Before you put a card on a column, ask where its twin is: the other card of that rank and "
    "colour. If the twin is unseen or lies on hidden cards, prefer a move that leaves it a place.",
    counts=(
        Count(
            HabitKey.TWIN,
            "Twins shut out",
            twins_shut_out,
            (-38, -23),
            partial(_leaves_a_place, twins_shut_out),
        ),
        Count(
            HabitKey.TWIN,
            "Twins shut in the pile",
            pile_twins_shut_out,
            (-19, -11),
            partial(_leaves_a_place, pile_twins_shut_out),
        ),
    ),
)
