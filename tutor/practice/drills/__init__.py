"""Drills from the learner's own mistakes and from fresh deals, and the check-up."""

from tutor.practice.drills.checkup import Checkup
from tutor.practice.drills.supply import Drills

__all__ = ["Checkup", "Drills"]
