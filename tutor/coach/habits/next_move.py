"""Habit 6: leave yourself a next move, with the cards that you see and with those to come."""

from __future__ import annotations

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.engine.cardsets import BIT, cards_in
from tutor.engine.plans.encoding import pack
from tutor.engine.plans.listing import shortest_way
from tutor.engine.plans.outcomes import Outcome
from tutor.rules.cards import join_words

_MOST_NAMED = 2


def other_columns_open(plan: Outcome) -> int:
    """Make first the move after which you can still turn a card in the other columns."""
    return plan.covering & plan.moved_soon


def unseen_cards_with_a_move(plan: Outcome) -> int:
    """The card that you turn is one of the unseen ones. The more that can move, the better."""
    return plan.unseen & plan.movable_soon


def _keeps_a_column_open(better: Plan, worse: Plan) -> Told | None:
    if worse.turns and not better.has_way(worse.legs[-1].card):
        return None  # Each plan closes a column.
    closed = cards_in(worse.outcome.covering & ~worse.outcome.moved_soon)
    for card in filter(better.has_way, closed if worse.outcome.exact else ()):
        column = worse.view.column_of(card)
        # A way that is only longer is not lost.
        if column and not shortest_way(pack(worse.end), 0, 0, 1 << BIT[card]):
            off = f"the {card.name} off column {column.number}"
            keeps = "gets" if better.turns == column.number else "keeps a way to get"
            return Told(f"{keeps} {off}", f"leaves no way in sight to get {off}", (card,))
    return None


def _welcomes_more(better: Plan, worse: Plan) -> Told | None:
    extra = cards_in(unseen_cards_with_a_move(better.outcome) & ~worse.outcome.movable_soon)
    if not extra or not worse.outcome.exact:
        return None
    extra.sort(key=lambda card: not better.outcome.movable >> BIT[card] & 1)
    named = join_words((card.name for card in extra[:_MOST_NAMED]), "or")
    return Told(
        f"leaves a move for the unseen {named}, should it turn up",
        f"leaves no quick move for the unseen {named}, should it turn up",
        tuple(extra),
    )


leave_a_next_move = CourseHabit(
    HabitKey.NEXT,
    "Of two ways to turn a card, take first the one after which the other is still there. Then "
    "prefer the one that leaves more of the unseen cards somewhere to go.",
    counts=(
        Count(
            HabitKey.NEXT, "Other columns open", other_columns_open, (14, 17), _keeps_a_column_open
        ),
        Count(
            HabitKey.NEXT,
            "Unseen cards that could move on",
            unseen_cards_with_a_move,
            (17, 5),
            _welcomes_more,
        ),
    ),
)
