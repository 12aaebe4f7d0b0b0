"""Plans: moves with seen cards that end by turning a hidden one, and what each leaves behind.

This is the one planner. It runs as plain Python until ``warm`` has compiled it, with the same
results, so the habits can talk at once.
"""

from tutor.engine import jit


def warm() -> None:
    """Compile the searches, or load them from the cache."""
    jit.load("plans")
