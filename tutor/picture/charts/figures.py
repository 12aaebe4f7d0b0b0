"""Charts drawn by matplotlib, which no other module imports."""

from __future__ import annotations

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import PercentFormatter

from tutor.picture.charts.content import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    PIXELS_PER_INCH,
    PURPLE,
    RED,
    STROKES,
    Bars,
    Plot,
    Series,
)
from tutor.system.errors import TutorError

_MARGIN_INCHES = 0.16
_BACKING = {"boxstyle": "round,pad=0.1", "facecolor": PAPER, "edgecolor": "none", "alpha": 0.85}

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


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A new figure of that many inches, with one pair of axes. Draw on it inside the block."""
    with _styled():
        figure = Figure(figsize=(width, height))
        # The constrained layout differs in its last digits from run to run. This one does not.
        figure.set_layout_engine("tight", pad=1.2)
        figure.add_subplot()
        yield figure


def draw(content: Plot | Bars) -> Figure:
    with drawing(*content.inches) as figure:
        if isinstance(content, Plot):
            _plot(figure.axes[0], content)
        else:
            _bars(figure, content)
    return figure


def written(figure: Figure, kind: str) -> bytes:
    """The figure as a file of that kind, such as "png"."""
    if kind not in figure.canvas.get_supported_filetypes():
        raise TutorError(f"A chart cannot be saved as {kind!r:.20}. Use .png, .svg or .pdf.")
    picture = io.BytesIO()
    plain = {"Date": None, "Creator": None} if kind == "svg" else None
    with _styled():
        figure.savefig(picture, format=kind, dpi=2 * PIXELS_PER_INCH, metadata=plain)
    return picture.getvalue()


def percent(axis: Axis) -> None:
    """Label ``axis``, whose values run from 0 to 1, in whole percentages."""
    axis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))


def _plot(axes: Axes, plot: Plot) -> None:
    right, top = plot.limits
    for series in plot.series:
        _series(axes, series, 1.5 if plot.compact else 2)
    for x, y, text in plot.notes:
        offset = (7, 4) if y < 0.93 * plot.y_max else (7, -11)
        axes.annotate(text, (x, y), offset, textcoords="offset points", fontsize=9, bbox=_BACKING)
    if plot.shade:
        axes.axvspan(plot.shade.start, right, color=GREY, alpha=0.16, lw=0, label=plot.shade.label)
    axes.set(xlim=(0, right), ylim=(0, top), xlabel=plot.x_label, ylabel=plot.y_label)
    axes.locator_params("x", nbins=5 if plot.compact else 10, integer=True, steps=[1, 2, 5, 10])
    if plot.percent:
        steps = 2 if plot.compact else 4
        axes.set_yticks([plot.y_max * step / steps for step in range(steps + 1)])
        percent(axes.yaxis)
    else:
        axes.locator_params("y", nbins=6, integer=True, steps=[1, 2, 5, 10])
    labels = axes.get_legend_handles_labels()[1]
    across = 2 if len("".join(labels)) > 70 else 3
    axes.set_title(plot.title, pad=8 + 14 * -(-len(labels) // across))
    if labels:
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=across,
            borderpad=0,
            borderaxespad=0.3,
            handlelength=1 if plot.compact else 2.2,
            handletextpad=0.3,
            columnspacing=0.9,
        )


def _series(axes: Axes, series: Series, width: float) -> None:
    xs, ys, colour, label, look, band = series
    if band:
        axes.fill_between(xs, *band, color=colour, alpha=0.18, linewidth=0)
    if look in STROKES:
        dashes = (0, STROKES[look]) if STROKES[look] else "-"
        axes.plot(xs, ys, color=colour, label=label, lw=width, linestyle=dashes, clip_on=False)
        return
    axes.scatter(
        xs,
        ys,
        s=70 if look == "triangles" else 30,
        marker="v" if look == "triangles" else "o",
        facecolor=PAPER if look == "rings" else colour,
        edgecolor=colour,
        label=label,
        zorder=3,
        clip_on=False,
    )


def _bars(figure: Figure, bars: Bars) -> None:
    axes = figure.axes[0]
    for place, (_, value, low, high, colour, hollow) in enumerate(bars.rows):
        if hollow:
            axes.barh(place, value, 0.62, color=PAPER, edgecolor=GREY)
        else:
            axes.barh(place, value, 0.62, color=colour)
            reach = [[value - low], [high - value]]
            axes.errorbar(value, place, xerr=reach, color=INK, elinewidth=1.2, capsize=3)
        axes.annotate(
            f"{value:.1%}",
            (high, place),
            xytext=(5, 0),
            textcoords="offset points",
            va="center",
            annotation_clip=False,
        )
    axes.set_yticks(range(len(bars.rows)), [row.label for row in bars.rows])
    axes.set_ylim(len(bars.rows) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0, pad=6)
    axes.set_xlim(0, 1)
    percent(axes.xaxis)
    axes.grid(visible=False, axis="y")
    axes.grid(visible=True, axis="x")
    axes.set_xlabel(bars.x_label, fontsize=9)
    top = 1 - _MARGIN_INCHES / bars.inches[1]
    figure.suptitle(bars.title, x=0.025, y=top, ha="left", fontsize=11, fontweight="bold")
