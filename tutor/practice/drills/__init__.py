"""Endless drills from fresh deals, weighted to the habit that the learner most often misses."""

from tutor.practice.drills.supply import Drills

__all__ = ["Drills"]
