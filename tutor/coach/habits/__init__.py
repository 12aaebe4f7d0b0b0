"""The habits: four for beginners, and four further ones. Together they are the tutor's method."""

from __future__ import annotations

from tutor.coach.habits.empty import think_before_emptying
from tutor.coach.habits.habit import CourseHabit, Habit
from tutor.coach.habits.hidden import turn_hidden_cards_first
from tutor.coach.habits.home import do_not_rush_home
from tutor.coach.habits.names import TITLES
from tutor.coach.habits.next_move import leave_a_next_move
from tutor.coach.habits.step import keep_colours_in_step
from tutor.coach.habits.threes import count_the_threes
from tutor.coach.habits.trips import use_each_trip
from tutor.coach.habits.twin import keep_a_place_for_the_twin

__all__ = ["ADVICE", "BEGINNER_HABITS", "BY_NAME", "HABITS", "TITLES", "Habit"]

BEGINNER_HABITS: tuple[CourseHabit, ...] = (
    turn_hidden_cards_first,
    do_not_rush_home,
    think_before_emptying,
    keep_colours_in_step,
)
HABITS: tuple[CourseHabit, ...] = (
    *BEGINNER_HABITS,
    keep_a_place_for_the_twin,
    leave_a_next_move,
    count_the_threes,
    use_each_trip,
)
#: Each habit by its short name, which is also the ``habit`` of its reasons.
BY_NAME: dict[str, CourseHabit] = {habit.key: habit for habit in HABITS}
#: Each habit as general advice.
ADVICE: dict[str, str] = {habit.key: habit.advice for habit in HABITS}

CourseHabit.company = HABITS
