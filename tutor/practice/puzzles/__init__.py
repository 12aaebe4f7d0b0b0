"""Puzzles: positions with a task, answered by moving cards."""

from tutor.practice.puzzles.attempt import Attempt, Clue, Feedback
from tutor.practice.puzzles.puzzle import Puzzle

__all__ = ["Attempt", "Clue", "Feedback", "Puzzle"]
