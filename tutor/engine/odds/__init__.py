"""The fair odds: judging plans from the cards seen, by sampling the rest.

Every answer is a function of the seen cards alone. Importing this file loads neither NumPy nor
Numba, though its neighbours do.
"""

from tutor.engine import jit
from tutor.engine.odds.results import MISTAKE, Chance, Cost

__all__ = ["MISTAKE", "Chance", "Cost"]


def warm() -> None:
    """Compile the searches, or load them from the cache."""
    jit.load("plans", "odds")


def ready() -> bool:
    """Whether an answer would start at once. This never waits, and never imports Numba."""
    return jit.state("plans", "odds") is jit.State.READY
