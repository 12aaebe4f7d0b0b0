"""Charts in one style. matplotlib draws them, or in the browser, which has none, ``svg`` does."""

from __future__ import annotations

import base64
import html
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.picture.charts import svg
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
    Look,
    Note,
    Plot,
    Row,
    Series,
    Shade,
)
from tutor.system.browser import IN_BROWSER
from tutor.system.errors import TutorError
from tutor.system.files import as_path
from tutor.system.saving import write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = [
    "BLUE",
    "FAINT",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PAPER",
    "PURPLE",
    "RED",
    "STROKES",
    "Bars",
    "Chart",
    "Look",
    "Note",
    "Plot",
    "Row",
    "Series",
    "Shade",
]


class Chart:
    """A chart, and the words that stand in for it. It shows itself as the last line of a cell."""

    def __init__(self, alt: str, content: Plot | Bars) -> None:
        self.alt, self.content = alt, content

    @cached_property
    def figure(self) -> Figure:
        """matplotlib's figure. What is changed on it shows in the chart."""
        from tutor.picture.charts import figures

        return figures.draw(self.content)

    @property
    def axes(self) -> Axes:
        return self.figure.axes[0]

    def save(self, path: str | Path) -> None:
        """Write the chart as PNG, SVG or PDF, by the ending of ``path``."""
        file = as_path(path)
        write_file(file, self._written(file.suffix.lstrip(".").lower() or "png"))

    def data_uri(self) -> str:
        """The chart as the ``src`` of an image."""
        return "data:image/svg+xml;base64," + base64.b64encode(self._written("svg")).decode("ascii")

    def html(self) -> str:
        """An ``<img>`` that holds the chart. A notebook shows it even before it is trusted."""
        width = round(self.content.inches[0] * PIXELS_PER_INCH)
        return (
            f'<img src="{self.data_uri()}" alt="{html.escape(self.alt)}" width="{width}" '
            'style="max-width:100%;height:auto;border-radius:8px">'
        )

    def _written(self, kind: str) -> bytes:
        if not IN_BROWSER:
            from tutor.picture.charts import figures

            return figures.written(self.figure, kind)
        if kind != "svg":
            raise TutorError("In the browser a chart can be saved only as .svg.")
        return svg.draw(self.content).encode()

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        return self.alt

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"
