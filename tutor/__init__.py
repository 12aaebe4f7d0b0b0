"""Klondike solitaire with a tutor that says why. Only the names in ``__all__`` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each public name and the module that holds it. A module is imported when one of its names is
# first used, so that ``import tutor`` does not wait for Numba, matplotlib or the widget.
_PUBLIC = {
    "tutor.engine.odds": ("Chance",),
    "tutor.coach.chances": ("odds",),
    "tutor.coach.advice": ("Advice",),
    "tutor.coach.explanation": ("Explanation", "why"),
    "tutor.coach.habits": ("HABITS",),
    "tutor.coach.hints": ("hint",),
    "tutor.coach.ranking": ("rank_moves",),
    "tutor.coach.habits.reasons": ("Reason",),
    "tutor.practice.annotated": ("AnnotatedDeal",),
    "tutor.experiments.comparison": ("compare",),
    "tutor.experiments.comparison.controls": ("Experiment",),
    "tutor.experiments.evidence": ("evidence",),
    "tutor.experiments.players": ("PLAYERS",),
    "tutor.practice.learner": ("progress",),
    "tutor.practice.puzzle": ("Puzzle",),
    "tutor.coach.questions": ("Answer",),
    "tutor.practice.asking": ("ask",),
    "tutor.coach.review": ("Review", "review"),
    "tutor.rules": (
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
    ),
    "tutor.engine.solver": ("Verdict", "solve"),
    "tutor.table.widget": ("Table",),
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names}

if TYPE_CHECKING:
    # The same names for editors and type checkers. A test holds the two lists together.
    from tutor.coach.advice import Advice as Advice
    from tutor.coach.chances import odds as odds
    from tutor.coach.explanation import Explanation as Explanation
    from tutor.coach.explanation import why as why
    from tutor.coach.habits import HABITS as HABITS
    from tutor.coach.habits.reasons import Reason as Reason
    from tutor.coach.hints import hint as hint
    from tutor.coach.questions import Answer as Answer
    from tutor.coach.ranking import rank_moves as rank_moves
    from tutor.coach.review import Review as Review
    from tutor.coach.review import review as review
    from tutor.engine.odds import Chance as Chance
    from tutor.engine.solver import Verdict as Verdict
    from tutor.engine.solver import solve as solve
    from tutor.experiments.comparison import compare as compare
    from tutor.experiments.comparison.controls import Experiment as Experiment
    from tutor.experiments.evidence import evidence as evidence
    from tutor.experiments.players import PLAYERS as PLAYERS
    from tutor.practice.annotated import AnnotatedDeal as AnnotatedDeal
    from tutor.practice.asking import ask as ask
    from tutor.practice.learner import progress as progress
    from tutor.practice.puzzle import Puzzle as Puzzle
    from tutor.rules import CLASSIC as CLASSIC
    from tutor.rules import PRACTICE as PRACTICE
    from tutor.rules import AmbiguousMoveError as AmbiguousMoveError
    from tutor.rules import DealError as DealError
    from tutor.rules import Game as Game
    from tutor.rules import IllegalMoveError as IllegalMoveError
    from tutor.rules import MalformedMoveError as MalformedMoveError
    from tutor.rules import Move as Move
    from tutor.rules import Rules as Rules
    from tutor.rules import TutorError as TutorError
    from tutor.rules import View as View
    from tutor.table.widget import Table as Table
else:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'tutor' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_MODULE_OF[name]), name)
        return value

    def __dir__():
        return __all__
