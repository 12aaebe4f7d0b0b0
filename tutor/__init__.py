"""Klondike solitaire with a tutor that says why. Only the names in ``__all__`` are public."""

from tutor.rules import (
    CLASSIC,
    PRACTICE,
    AmbiguousMoveError,
    DealError,
    Game,
    IllegalMoveError,
    MalformedMoveError,
    Move,
    Rules,
    TutorError,
    View,
)

__all__ = [
    "CLASSIC",
    "PRACTICE",
    "AmbiguousMoveError",
    "DealError",
    "Game",
    "IllegalMoveError",
    "MalformedMoveError",
    "Move",
    "Rules",
    "TutorError",
    "View",
]
