"""Puzzles: positions with a task, answered by moving cards."""

from tutor.practice.puzzles.attempt import Attempt, Clue
from tutor.practice.puzzles.exercise import Exercise
from tutor.practice.puzzles.marking import Feedback

__all__ = ["Attempt", "Clue", "Exercise", "Feedback"]
