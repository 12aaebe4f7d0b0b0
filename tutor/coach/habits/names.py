"""The keys of the habits and the six mistakes."""

from __future__ import annotations

from enum import StrEnum


class Key(StrEnum):
    """A member equals its documented string, and shows as it."""

    def __repr__(self) -> str:
        return repr(self.value)


class HabitKey(Key):
    HIDDEN = "hidden"
    HOME = "home"
    EMPTY = "empty"
    STEP = "step"
    TWIN = "twin"
    NEXT = "next"
    THREE = "three"
    TRIPS = "trips"


TITLES: dict[str, str] = {
    HabitKey.HIDDEN: "Turn hidden cards first",
    HabitKey.HOME: "Do not rush cards home",
    HabitKey.EMPTY: "Think before emptying a column",
    HabitKey.STEP: "Keep red and black in step",
    HabitKey.TWIN: "Keep a place for the twin",
    HabitKey.NEXT: "Leave yourself a next move",
    HabitKey.THREE: "Count your offsets in draw 3",
    HabitKey.TRIPS: "See the pile, then shorten it",
}


class Mistake(Key):
    FITTING = "playing a pile card because it fits"
    RUSHING = "sending everything home"
    EMPTYING = "emptying a column with no king in sight"
    DRAWING = "drawing while a useful column move is there"
    SHIFTING = "moving runs for no reason"
    WASTING = "wasting moves"


#: Each mistake, and the habit that cures it.
MISTAKES: dict[str, str] = {
    Mistake.FITTING: HabitKey.HIDDEN,
    Mistake.RUSHING: HabitKey.HOME,
    Mistake.EMPTYING: HabitKey.EMPTY,
    Mistake.DRAWING: HabitKey.HIDDEN,
    Mistake.SHIFTING: HabitKey.HIDDEN,
    Mistake.WASTING: "",
}
#: The mistakes that cost moves and not odds.
IDLE = (Mistake.SHIFTING, Mistake.WASTING)
