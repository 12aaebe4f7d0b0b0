"""The players of the course's charts, by the names on their bars."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from tutor.coach.habits import HABITS
from tutor.coach.habits.players import beginner
from tutor.experiments.checklist import Checklist
from tutor.experiments.comparison.playing import Player
from tutor.experiments.four_habits import FourHabits

#: From the weakest to the strongest. Each plays in both draws, and is ready for ``compare``.
PLAYERS: Mapping[str, Player] = MappingProxyType(
    {
        "beginner": beginner,
        "four habits": FourHabits(),
        "checklist": Checklist(),
        "habits": HABITS,
    }
)
