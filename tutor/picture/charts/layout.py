"""Where everything on a chart goes. A chart is as narrow as a phone, so its words stay legible."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.picture.charts.content import FAINT, GREY, INK, PAPER, STROKES, Bars, Plot, Row, Series
from tutor.picture.charts.shapes import Drawing, Outline, Point, Text

_WIDTH = 360
_MARGIN, _LINE, _PLOT_HEIGHT, _BAR = 10, 17, 132, 13
#: A generous guess at the width of a character, as a share of its size. The font is the browser's.
_CHARACTER, _BOLD_CHARACTER = 0.54, 0.6


class _Page:
    """Shapes added from the top down. ``y`` is where the next one goes."""

    def __init__(self) -> None:
        self.shapes: list[Text | Outline] = []
        self.y: float = _MARGIN

    def write(
        self,
        words: str,
        size: int = 13,
        *,
        bold: bool = False,
        room: int = 0,
        centred: bool = False,
    ) -> None:
        """Wrap ``words`` to the page, less ``room`` at the right."""
        character = size * (_BOLD_CHARACTER if bold else _CHARACTER)
        most = int((_WIDTH - 2 * _MARGIN - room) / character)
        for paragraph in words.split("\n"):
            for line in textwrap.wrap(paragraph, most, max_lines=4):
                self.y += size + 4
                text = Text(_MARGIN, self.y - 4, line, "left", size, bold)
                self.shapes.append(
                    text._replace(x=_WIDTH / 2, anchor="center") if centred else text
                )


class _Axes(NamedTuple):
    """Where the axes lie on the page, and the values at their far ends."""

    left: float
    top: float
    right: float
    bottom: float
    x_end: float
    y_end: float

    def x(self, value: float) -> float:
        return self.left + (self.right - self.left) * value / self.x_end

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * value / self.y_end

    def points(self, xs: Sequence[float], ys: Sequence[float]) -> list[Point]:
        return [(self.x(x), self.y(y)) for x, y in zip(xs, ys, strict=True)]


def lay_out(content: Plot | Bars) -> Drawing:
    page = _Page()
    page.write(content.title, 14, bold=True)
    page.y += 6
    if isinstance(content, Plot):
        _legend(page, content)
        _plot(page, content)
    else:
        for row in content.rows:
            _bar(page, row)
    page.write(content.x_label, 12, centred=isinstance(content, Plot))
    return Drawing(_WIDTH, round(page.y + _MARGIN), page.shapes)


def _legend(page: _Page, plot: Plot) -> None:
    entries = [each for each in plot.series if each.label]
    if plot.shade:
        entries.append(Series((), (), FAINT, plot.shade.label))
    x: float = _WIDTH
    for entry in entries:
        sample = 24 if entry.look in STROKES and entry.xs else 12
        length = sample + 14 + 12 * _CHARACTER * len(entry.label)
        if x + length > _WIDTH:
            x, page.y = _MARGIN, page.y + _LINE
        y = page.y - 8
        ends = [(x, y), (x + sample, y)] if entry.look in STROKES else [(x + sample / 2, y)]
        page.shapes += _marks(entry, ends, 2 if entry.xs else 11)
        page.shapes.append(Text(x + sample + 4, y + 4, entry.label, size=12))
        x += length


def _plot(page: _Page, plot: Plot) -> None:
    page.y += 3
    page.write(plot.y_label, 12)
    top = page.y + 10
    axes = _Axes(46, top, _WIDTH - 18, top + _PLOT_HEIGHT, max(plot.x_max, 1), plot.y_max)
    if plot.shade:
        corners = _box(axes.x(plot.shade.start), top, axes.right, axes.bottom)
        page.shapes.append(Outline(corners, fill=GREY, opacity=0.2))
    page.shapes += _grid(axes, plot)
    for series in plot.series:
        if series.band:
            lows, highs = (axes.points(series.xs, ends) for ends in series.band)
            page.shapes.append(Outline([*lows, *reversed(highs)], fill=series.colour, opacity=0.2))
        page.shapes += _marks(series, axes.points(series.xs, series.ys), 2)
    for x, y, words in plot.notes:
        rise = 7 if y < 0.9 * plot.y_max else -16
        page.shapes.append(
            Text(min(axes.x(x) + 6, _WIDTH - 26), axes.y(y) - rise, words, size=12, bold=True)
        )
    page.y = axes.bottom + 22


def _grid(axes: _Axes, plot: Plot) -> Iterator[Text | Outline]:
    quarters = [plot.y_max * step / 4 for step in range(5)]
    for value in quarters if plot.percent else _whole_ticks(axes.y_end):
        y = axes.y(value)
        yield Outline([(axes.left, y), (axes.right, y)], FAINT if value else GREY)
        yield Text(
            axes.left - 6, y + 4, f"{value:.0%}" if plot.percent else f"{value}", "right", 12
        )
    for value in _whole_ticks(axes.x_end):
        x = axes.x(value)
        yield Outline([(x, axes.bottom), (x, axes.bottom + 4)], GREY)
        yield Text(x, axes.bottom + 16, f"{value}", "center", 12)


def _marks(series: Series, points: list[Point], width: float) -> Iterator[Outline]:
    if series.look in STROKES:
        yield Outline(points, series.colour, width=width, dashes=STROKES[series.look])
        return
    sides, radius = (3, 6) if series.look == "triangles" else (12, 3.6)
    turns = [math.tau * corner / sides for corner in range(sides + 1)]
    fill = PAPER if series.look == "rings" else series.colour
    for x, y in points:
        corners = [(x + radius * math.sin(turn), y + radius * math.cos(turn)) for turn in turns]
        yield Outline(corners, series.colour, fill, 1.5)


def _bar(page: _Page, row: Row) -> None:
    """The label and the figure, and under them a bar on a track from 0 to 100%."""
    page.write(row.label or "-", room=48)
    page.shapes.append(Text(_WIDTH - _MARGIN, page.y - 4, f"{row.value:.1%}", "right", bold=True))
    top, bottom = page.y + 1, page.y + 1 + _BAR
    x = _Axes(_MARGIN, top, _WIDTH - _MARGIN, bottom, 1, 1).x
    page.shapes.append(Outline(_box(x(0), top, x(1), bottom), fill=FAINT))
    bar = _box(x(0), top, x(row.value), bottom)
    if row.hollow:
        page.shapes.append(Outline(bar, GREY, PAPER))
    else:
        middle = (top + bottom) / 2
        whisker = [(x(end), middle + rise) for end in (row.low, row.high) for rise in (0, -4, 4, 0)]
        page.shapes += [Outline(bar, fill=row.colour), Outline(whisker, INK, width=1.4)]
    page.y = bottom + 6


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _whole_ticks(end: float) -> range:
    """From 0 to ``end`` in at most six steps, each of 1, 2 or 5 times a power of ten."""
    steps = (first * 10**power for power in itertools.count() for first in (1, 2, 5))
    return range(0, int(end) + 1, next(step for step in steps if end / step <= 6))
