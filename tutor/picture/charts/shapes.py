"""The words and outlines that a chart is made of, and their SVG."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple

from tutor.picture.charts.content import DARK, INK, PAPER

Point = tuple[float, float]
Anchor = Literal["left", "center", "right"]

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# An image is told the page's colour scheme. It brings its own paper, for a browser that is not.
_DARK_THEME = "".join(
    f'[{paint}="{light}"]{{{paint}:{dark}}}'
    for light, dark in DARK.items()
    for paint in ("fill", "stroke")
)


class Text(NamedTuple):
    """One line of words. ``y`` is its baseline."""

    x: float
    y: float
    words: str
    anchor: Anchor = "left"
    size: int = 13
    bold: bool = False


class Outline(NamedTuple):
    """Straight lines through ``points``."""

    points: Sequence[Point]
    stroke: str = "none"
    fill: str = "none"
    width: float = 1
    dashes: Sequence[float] = ()
    opacity: float = 1


class Drawing(NamedTuple):
    """Shapes from back to front, in pixels from the top left."""

    width: int
    height: int
    shapes: Sequence[Text | Outline]


def svg(drawing: Drawing) -> str:
    width, height, shapes = drawing
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" '
        f'fill="{INK}" stroke-linejoin="round">'
        f"<style>@media screen and (prefers-color-scheme:dark){{{_DARK_THEME}}}</style>"
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        f"{''.join(_text(each) if isinstance(each, Text) else _outline(each) for each in shapes)}"
        "</svg>"
    )


def _text(text: Text) -> str:
    weight = ' font-weight="bold"' if text.bold else ""
    return (
        f'<text x="{text.x:.1f}" y="{text.y:.1f}" text-anchor="{_ANCHORS[text.anchor]}" '
        f'font-size="{text.size}"{weight}>{escape(text.words)}</text>'
    )


def _outline(outline: Outline) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in outline.points)
    dashes = " ".join(f"{length * outline.width:.1f}" for length in outline.dashes) or "none"
    return (
        f'<polyline points="{points}" fill="{outline.fill}" stroke="{outline.stroke}" '
        f'stroke-width="{outline.width}" stroke-dasharray="{dashes}" opacity="{outline.opacity}"/>'
    )
