"""The variations of the rules, and the two presets."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from tutor.system.errors import TutorError, shown

SCORINGS = ("none", "standard", "vegas")


@dataclass(frozen=True)
class Rules:
    """One way to play Klondike. The defaults are the practice rules."""

    draw: int = 1
    trips: int | None = None
    take_back: bool = False
    split_runs: bool = True
    scoring: str = "none"

    def __post_init__(self) -> None:
        for name in ("draw", "trips"):
            value = getattr(self, name)
            if isinstance(value, Integral) and not isinstance(value, bool):
                object.__setattr__(self, name, int(value))  # NumPy's, say
        if type(self.draw) is not int or self.draw not in (1, 3):
            raise TutorError(f"draw must be 1 or 3, not {shown(self.draw)}.")
        if self.trips is not None and not (type(self.trips) is int and 1 <= self.trips < 10**40):
            raise TutorError(
                "trips must be a whole number from 1 up, of at most 40 digits, or None for no "
                f"limit, not {shown(self.trips)}."
            )
        for name in ("take_back", "split_runs"):
            value = getattr(self, name)
            if value not in (True, False):
                raise TutorError(f"{name} must be True or False, not {shown(value)}.")
            object.__setattr__(self, name, bool(value))
        if self.scoring not in SCORINGS:
            raise TutorError(
                f'scoring must be "none", "standard" or "vegas", not {shown(self.scoring)}.'
            )

    @property
    def open_pile(self) -> bool:
        """Whether any pile card can be had at any time, whichever others have been played."""
        return self.draw == 1 and self.trips is None

    def replace(self, **changes: Any) -> Rules:
        """These rules with some options changed: ``CLASSIC.replace(draw=3)``."""
        options = [field.name for field in dataclasses.fields(self)]
        for name in changes:
            if name not in options:
                raise TutorError(f"There is no rule {name!r}. The rules are {', '.join(options)}.")
        return dataclasses.replace(self, **changes)

    def __str__(self) -> str:
        trips = {None: "unlimited trips", 1: "one trip"}.get(self.trips, f"{self.trips} trips")
        parts = [f"draw {self.draw}", trips]
        if self.take_back:
            parts.append("take-back")
        if not self.split_runs:
            parts.append("whole runs only")
        if self.scoring != "none":
            parts.append("Vegas scoring" if self.scoring == "vegas" else "standard scoring")
        return ", ".join(parts)


PRACTICE = Rules()
CLASSIC = Rules(take_back=True, scoring="standard")


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TutorError(f"The rules must be a Rules, such as Rules(draw=3), not {shown(rules)}.")
    return rules
