"""Fill the caches that would keep a learner waiting: ``python -m tutor.launcher.warm``."""

import contextlib
import os
from importlib import import_module

from tutor.engine import odds, solver


def warm() -> None:
    """Compile the solver and the fair odds, and let matplotlib list the fonts."""
    solver.warm()
    odds.warm()
    import_module("tutor.picture.charts.figures")


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # The lesson that is opening comes first.
    with contextlib.suppress(KeyboardInterrupt):
        warm()
