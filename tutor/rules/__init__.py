"""The game as people play it: cards, rules, positions, moves and deals."""

from tutor.rules.cards import DECK, Card
from tutor.rules.game import Game
from tutor.rules.moves import DRAW, Move
from tutor.rules.options import CLASSIC, PRACTICE, Rules
from tutor.rules.position import Column, Layout, Position, View
from tutor.system.errors import (
    AmbiguousMoveError,
    DealError,
    IllegalMoveError,
    MalformedMoveError,
    TutorError,
)

__all__ = [
    "CLASSIC",
    "DECK",
    "DRAW",
    "PRACTICE",
    "AmbiguousMoveError",
    "Card",
    "Column",
    "DealError",
    "Game",
    "IllegalMoveError",
    "Layout",
    "MalformedMoveError",
    "Move",
    "Position",
    "Rules",
    "TutorError",
    "View",
]
