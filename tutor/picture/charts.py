"""The one style that every chart shares. Importing this module imports matplotlib."""

from __future__ import annotations

import base64
import html
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib import rc_context, rcParamsDefault
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import PercentFormatter

from tutor.rules import TutorError
from tutor.system.files import as_path, write_file

# Okabe and Ito's palette, whose colours stay apart in every common kind of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
INK, GREY, FAINT, PAPER = "#22272b", "#68717a", "#e2e2de", "#fcfcfa"

_PIXELS_PER_INCH = 96

# A picture cannot see the notebook's theme, so a chart brings its own paper.
_STYLE: dict[str, Any] = {
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": FAINT,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a label may be a learner's own text
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.hashsalt": "klondike-tutor",  # or the ids in an SVG differ from run to run
}

# matplotlib's settings are global, and the table draws in a worker thread.
_settings_lock = threading.RLock()


@contextmanager
def _styled() -> Iterator[None]:
    settings: Any = {key: rcParamsDefault[key] for key in rcParamsDefault if key != "backend"}
    with _settings_lock, rc_context(settings | _STYLE):
        yield


class Chart:
    """A figure, and the words that stand in for it. It shows itself as the last line of a cell."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure = figure
        self.axes = figure.add_subplot()
        self.alt = alt

    def save(self, path: str | Path) -> None:
        """Write the chart as PNG, SVG or PDF, by the ending of ``path``."""
        file = as_path(path)
        kind = file.suffix.lstrip(".").lower() or "png"
        if kind not in self.figure.canvas.get_supported_filetypes():
            raise TutorError(f"A chart cannot be saved as {kind!r:.20}. Use .png, .svg or .pdf.")
        picture = io.BytesIO()
        self._write(picture, kind)
        write_file(file, picture.getvalue())

    def data_uri(self) -> str:
        """The chart as the ``src`` of an image."""
        picture = io.BytesIO()
        self._write(picture, "svg")
        return "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode("ascii")

    def html(self) -> str:
        """An ``<img>`` that holds the chart. A notebook shows it even before it is trusted."""
        width = round(self.figure.get_figwidth() * _PIXELS_PER_INCH)
        return (
            f'<img src="{self.data_uri()}" alt="{html.escape(self.alt)}" width="{width}" '
            'style="max-width:100%;height:auto;border-radius:8px">'
        )

    def _write(self, target: io.BytesIO, kind: str) -> None:
        plain = {"Date": None, "Creator": None} if kind == "svg" else None
        with _styled():
            self.figure.savefig(target, format=kind, dpi=2 * _PIXELS_PER_INCH, metadata=plain)

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        return self.alt

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"


@contextmanager
def drawing(alt: str, *, width: float = 7.0, height: float = 3.2) -> Iterator[Chart]:
    """A new chart, ``width`` by ``height`` inches. Draw on its ``axes`` inside the block."""
    with _styled():
        figure = Figure(figsize=(width, height))
        # The constrained layout differs in its last digits from run to run. This one does not.
        figure.set_layout_engine("tight", pad=1.2)
        yield Chart(figure, alt)


def percent(axis: Axis) -> None:
    """Label ``axis``, whose values run from 0 to 1, in whole percentages."""
    axis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
