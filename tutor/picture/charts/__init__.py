"""Charts: their ``content``, its one ``layout`` as ``shapes``, and their SVG or ``export``."""

from __future__ import annotations

import html
from pathlib import Path

from tutor.picture.charts.content import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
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
from tutor.picture.charts.layout import lay_out
from tutor.picture.charts.shapes import svg
from tutor.picture.still import data_uri
from tutor.system.browser import IN_BROWSER
from tutor.system.errors import TutorError
from tutor.system.files import as_path
from tutor.system.saving import write_file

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

    def save(self, path: str | Path) -> None:
        """Write the chart as PNG, SVG or PDF, by the ending of ``path``."""
        file = as_path(path)
        write_file(file, self._written(file.suffix.lstrip(".").lower() or "png"))

    def data_uri(self) -> str:
        """The chart as the ``src`` of an image."""
        return data_uri(svg(lay_out(self.content)))

    def html(self) -> str:
        """An ``<img>`` that holds the chart. A notebook shows it even before it is trusted."""
        return (
            f'<img src="{self.data_uri()}" alt="{html.escape(self.alt)}" width="440" '
            'style="max-width:100%;height:auto;border-radius:8px">'
        )

    def _written(self, kind: str) -> bytes:
        drawing = lay_out(self.content)
        if kind == "svg":
            return svg(drawing).encode()
        if IN_BROWSER:
            raise TutorError("In the browser a chart can be saved only as .svg.")
        from tutor.picture.charts.export import exported

        return exported(drawing, kind)

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        return self.alt

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"
