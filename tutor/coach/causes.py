"""Why one plan clearly wins more often than another: a difference that the samples confirm."""

from __future__ import annotations

from tutor.coach.habits import HABITS
from tutor.coach.habits.counts import moves_taken, score
from tutor.coach.habits.differences import Difference, differences
from tutor.coach.habits.habit import counts_of
from tutor.coach.habits.hidden import hidden_in_the_column
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.threes import count_the_threes, regrouping
from tutor.engine.cardsets import BIT
from tutor.engine.odds import causes
from tutor.engine.plans.encoding import Scene

#: Each check plays both plans out again, so only the likeliest causes get one.
_MOST_CHECKED = 3
_COUNTS = tuple(count for count in counts_of(HABITS) if count.of is not moves_taken)


def cause_of(better: Plan, worse: Plan, ends: tuple[Scene, Scene]) -> Difference | None:
    """The first difference whose removal closes most of the gap between the two ``ends``.

    If none does, it is the one that decides for the habits, provided that they agree. Failing
    that, it may be the order of the pile as a whole.
    """
    found = list(differences(_COUNTS, better, worse))
    suspects = [(each, change) for each in found if (change := _removal(each))]
    draw = better.view.rules.draw
    agreed = score(_COUNTS, better.outcome, draw) > score(_COUNTS, worse.outcome, draw)
    # The plainest cause is a card on the table left without a place. Next, unless the habits are
    # overruled, comes depth, which is what the hint gives.
    suspects.sort(key=lambda s: (not _strands_a_column(s[0]), agreed and not s[0].count.of_order))
    tried = []
    for difference, change in suspects[:_MOST_CHECKED]:
        if change not in tried and causes.accounts_for(change, *ends):
            return difference
        tried.append(change)
    if agreed and found and found[0].points > 0:
        return found[0]
    told = regrouping(better, worse) if draw == 3 else None
    if told and causes.accounts_for(causes.with_an_open_pile, *ends):
        return Difference(better, worse, count_the_threes.counts[0], told)
    return None


def _strands_a_column(difference: Difference) -> bool:
    on_the_table = any(map(difference.worse.view.column_of, difference.told.victims))
    return on_the_table and difference.told.culprit is not None


def _removal(difference: Difference) -> causes.Change | None:
    """The change to the table after which ``difference`` could no longer matter."""
    view, victims = difference.better.view, difference.told.victims
    stacks = [column.number for column in view.columns if column.face_down]
    if difference.count.of is hidden_in_the_column:
        one, other = (plan.turns or 0 for plan in (difference.better, difference.worse))
        return causes.with_depths_swapped(stacks.index(one), stacks.index(other))
    if difference.habit in (HabitKey.THREE, HabitKey.TRIPS):
        return causes.with_an_open_pile
    if unseen := [BIT[card] for card in victims if card in view.unknown_cards()]:
        return causes.with_these_in_the_pile(unseen)
    for card in victims:
        column = view.column_of(card)
        if column and column.face_down and column.face_up[0] == card:
            return causes.with_nothing_under(stacks.index(column.number))
    return None
