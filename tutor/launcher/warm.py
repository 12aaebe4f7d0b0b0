"""Fill the caches that would keep a learner waiting: ``python -m tutor.launcher.warm``."""

import contextlib
import os

from tutor.engine import odds, solver


def warm() -> None:
    """Compile the solver and the fair odds."""
    solver.warm()
    odds.warm()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # The lesson that is opening comes first.
    with contextlib.suppress(KeyboardInterrupt):
        warm()
