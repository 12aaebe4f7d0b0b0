"""What the page has the course's one kernel do, apart from running cells."""

import gc

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from tutor.launcher.course import note_reading, standing

__all__ = ["clear", "note_reading", "show_standing"]


def clear() -> None:
    """Make room for a lesson. Imports and compiled code stay, and the last lesson's names go."""
    Widget.close_all()
    if shell := get_ipython():
        shell.reset()
    gc.collect()


def show_standing() -> None:
    display({"application/json": standing()}, raw=True)
