"""What a habit is: a rule about single moves, counts that compare plans, or both."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from tutor.coach.habits.counts import Count
from tutor.coach.habits.names import TITLES, HabitKey
from tutor.coach.habits.plans import Plans, plans_of
from tutor.coach.habits.reasons import Reason
from tutor.rules import Move, View

Said = Reason | Iterable[Reason] | None
#: Any habit, a learner's own included.
Habit = Callable[[View, Move], Said]


@dataclass(frozen=True, repr=False)
class CourseHabit:
    """One of the tutor's habits. Its ``rule`` gets the table's plans, and a move."""

    key: HabitKey
    advice: str = field(compare=False)
    rule: Callable[[Plans, Move], Said] | None = field(default=None, compare=False)
    counts: tuple[Count, ...] = field(default=(), compare=False)
    #: The habits whose plans one of them goes by, when it is called on its own.
    company: ClassVar[tuple[CourseHabit, ...]] = ()

    def __call__(self, view: View, move: Move) -> Said:
        return self.rule(plans_of(view, counts_of(self.company)), move) if self.rule else None

    def __repr__(self) -> str:
        return f"<Habit: {TITLES[self.key]}>"


def counts_of(habits: Iterable[Habit]) -> tuple[Count, ...]:
    """The counts of the tutor's own among ``habits``."""
    return tuple(c for habit in habits if isinstance(habit, CourseHabit) for c in habit.counts)
