"""What a chart shows, apart from how it is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

# Okabe and Ito's palette, whose colours stay apart in every common kind of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
INK, GREY, FAINT, PAPER = "#22272b", "#68717a", "#e2e2de", "#fcfcfa"
#: What each colour becomes on a dark page. The others stay as they are.
DARK = {INK: "#e8eaed", GREY: "#9aa3ab", FAINT: "#3a4046", PAPER: "#1e2226", BLUE: "#2f92d0"}

Look = Literal[
    "line", "dashes", "dash-dots", "fine-dashes", "long-dashes", "dots", "rings", "triangles"
]
#: The lengths of stroke and gap, in line widths. The other looks mark the points and join none.
STROKES: dict[Look, tuple[float, ...]] = {
    "line": (),
    "dashes": (3.7, 1.6),
    "dash-dots": (6.4, 1.6, 1, 1.6),
    "fine-dashes": (1, 1.65),
    "long-dashes": (9, 2),
}


class Series(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = BLUE
    label: str = ""
    look: Look = "line"
    #: The low and the high end of an interval around each of ``ys``.
    band: tuple[Sequence[float], Sequence[float]] | None = None


class Note(NamedTuple):
    """A few characters beside a point."""

    x: float
    y: float
    text: str


class Shade(NamedTuple):
    """A grey stretch from ``start`` to the right edge."""

    start: float
    label: str


class Plot(NamedTuple):
    """Lines and points on axes that start at 0. ``x`` counts something, in whole numbers."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    x_max: float
    y_max: float = 1
    #: Whether ``y`` is a share, from 0 to 1. If not, it is a count.
    percent: bool = False
    notes: Sequence[Note] = ()
    shade: Shade | None = None


class Row(NamedTuple):
    """One bar: a share with its interval. A hollow bar shows no interval."""

    label: str
    value: float
    low: float
    high: float
    colour: str = BLUE
    hollow: bool = False


class Bars(NamedTuple):
    """Shares from 0 to 1, from the top down."""

    title: str
    x_label: str
    rows: Sequence[Row]
