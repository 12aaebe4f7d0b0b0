"""What a learner has done: recording it, showing it, and carrying it to another computer."""

from tutor.practice.learner.recording import (
    record_game,
    record_goal,
    record_kept,
    record_measure,
    record_reading,
    record_review,
    record_takeaway,
)
from tutor.practice.learner.summary import Progress, progress

__all__ = [
    "Progress",
    "progress",
    "record_game",
    "record_goal",
    "record_kept",
    "record_measure",
    "record_reading",
    "record_review",
    "record_takeaway",
]
