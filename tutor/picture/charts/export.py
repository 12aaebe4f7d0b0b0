"""A finished drawing as PNG, PDF or another of matplotlib's formats."""

from __future__ import annotations

import io

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from tutor.picture.charts.content import INK, PAPER
from tutor.picture.charts.shapes import Drawing, Text
from tutor.system.errors import TutorError

#: A pixel of the drawing is a point, and this many dots wide in a PNG.
_DOTS, _POINTS_PER_INCH = 4, 72


@style.context(["default", {"text.parse_math": False, "text.color": INK}])
def exported(drawing: Drawing, kind: str) -> bytes:
    width, height, shapes = drawing
    figure = Figure((width / _POINTS_PER_INCH, height / _POINTS_PER_INCH), facecolor=PAPER)
    if kind not in figure.canvas.get_supported_filetypes():
        raise TutorError(f"A chart cannot be saved as {kind!r:.20}. Use .png, .svg or .pdf.")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for each in shapes:
        if isinstance(each, Text):
            weight = "bold" if each.bold else "normal"
            # matplotlib's font is wider than a browser's.
            axes.text(each.x, each.y, each.words, ha=each.anchor, size=each.size - 1, weight=weight)
        elif each.points:
            dashes = (0, each.dashes) if each.dashes else "-"
            patch = Polygon(each.points, closed=False, lw=each.width, ls=dashes, joinstyle="round")
            patch.set(edgecolor=each.stroke, facecolor=each.fill, alpha=each.opacity)
            axes.add_patch(patch)
    picture = io.BytesIO()
    figure.savefig(picture, format=kind, dpi=_DOTS * _POINTS_PER_INCH)
    return picture.getvalue()
