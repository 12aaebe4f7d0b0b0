"""What the page has the course's one kernel do, apart from running cells."""

import gc
from importlib import import_module

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from tutor.launcher.course import note_reading, standing

__all__ = ["clear", "note_reading", "preload", "show_standing"]


def preload() -> None:
    """Import all that the first table needs, while the page is still opening the lesson."""
    import_module("tutor.table.widget")


def clear() -> None:
    """Make room for a lesson. Imports and compiled code stay, and the last lesson's names go."""
    Widget.close_all()
    if shell := get_ipython():
        shell.reset()
    gc.collect()


def show_standing() -> None:
    display({"application/json": standing()}, raw=True)
