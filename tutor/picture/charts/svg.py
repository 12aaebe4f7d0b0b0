"""Charts drawn as plain SVG, for the browser."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from tutor.picture.charts.content import (
    FAINT,
    GREY,
    INK,
    PAPER,
    PIXELS_PER_INCH,
    STROKES,
    Bars,
    Plot,
    Series,
)

_MARGIN, _LINE = 14, 16
#: A generous guess at the width of a character, since the font is the browser's.
_CHARACTER = 7

Point = tuple[float, float]


class _Frame(NamedTuple):
    """Where the axes lie in the picture, and the values at their far ends."""

    left: float
    top: float
    right: float
    bottom: float
    x_end: float = 1
    y_end: float = 1

    def x(self, value: float) -> float:
        return self.left + (self.right - self.left) * value / self.x_end

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * value / self.y_end

    def points(self, xs: Sequence[float], ys: Sequence[float]) -> list[Point]:
        return [(self.x(x), self.y(y)) for x, y in zip(xs, ys, strict=True)]


def draw(content: Plot | Bars) -> str:
    width, height = (round(side * PIXELS_PER_INCH) for side in content.inches)
    if isinstance(content, Plot):
        shapes = _plot(content, width, height)
    else:
        shapes = _bars(content, width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}">'
        f"{_tag('rect', width=width, height=height, fill=PAPER)}"
        f"{_text(_MARGIN, _MARGIN + 6, content.title, font_weight='bold', font_size=15)}"
        f"{''.join(shapes)}</svg>"
    )


def _plot(plot: Plot, width: int, height: int) -> Iterator[str]:
    top: float = 30 + _LINE * plot.title.count("\n")
    x = width
    entries = [each for each in plot.series if each.label]
    if plot.shade:
        entries.append(Series((), (), FAINT, plot.shade.label))
    for entry in entries:
        sample = 12 if plot.compact or entry.look not in STROKES else 26
        length = sample + 14 + (_CHARACTER - 1) * len(entry.label)
        if x + length > width:
            x, top = _MARGIN, top + _LINE
        ends: list[Point] = [(x, top - 5), (x + sample, top - 5)]
        points = ends if entry.look in STROKES else [(x + sample / 2, top - 5)]
        yield from _marks(entry, points, 2.5 if entry.xs else 10)
        yield _text(x + sample + 4, top - 5, entry.label, font_size=12)
        x += length

    bottom = height - 46 - _LINE * plot.x_label.count("\n")
    frame = _Frame(68, top + 12, width - _MARGIN - 4, bottom, *plot.limits)
    if plot.shade:
        start = frame.x(plot.shade.start)
        size = {"width": frame.right - start, "height": bottom - frame.top}
        yield _tag("rect", x=start, y=frame.top, fill=GREY, opacity=0.16, **size)
    steps = 2 if plot.compact else 4
    shares = [plot.y_max * step / steps for step in range(steps + 1)]
    for value in shares if plot.percent else _whole_ticks(frame.y_end, 6):
        y = frame.y(value)
        yield _line([(frame.left, y), (frame.right, y)], FAINT)
        yield _text(frame.left - 6, y, f"{value:.0%}" if plot.percent else f"{value}", "end")
    ticks = _whole_ticks(frame.x_end, 5 if plot.compact else 10)
    yield from _axes(frame, [(tick, f"{tick}") for tick in ticks], plot.x_label)
    middle = (frame.top + bottom) / 2
    yield _text(-middle, _MARGIN + 2, plot.y_label, "middle", transform="rotate(-90)")

    for series in plot.series:
        if series.band:
            lows, highs = (frame.points(series.xs, ends) for ends in series.band)
            outline = _listed([*lows, *reversed(highs)])
            yield _tag("polygon", points=outline, fill=series.colour, opacity=0.18)
        yield from _marks(series, frame.points(series.xs, series.ys), 2 if plot.compact else 2.5)
    for note in plot.notes:
        y = frame.y(note.y) + (-10 if note.y < 0.93 * plot.y_max else 11)
        backing = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke"}
        yield _text(frame.x(note.x) + 9, y, note.text, "start", font_size=12, **backing)


def _marks(series: Series, points: list[Point], width: float) -> Iterator[str]:
    colour = series.colour
    if series.look in STROKES:
        dashes = " ".join(f"{length * width:.1f}" for length in STROKES[series.look])
        yield _line(points, colour, stroke_width=width, stroke_dasharray=dashes or "none")
        return
    for x, y in points:
        if series.look == "triangles":
            corners = _listed([(x - 6, y - 6), (x + 6, y - 6), (x, y + 6)])
            yield _tag("polygon", points=corners, fill=colour)
        else:
            fill = PAPER if series.look == "rings" else colour
            yield _tag("circle", cx=x, cy=y, r=3.6, fill=fill, stroke=colour, stroke_width=1.5)


def _bars(bars: Bars, width: int, height: int) -> Iterator[str]:
    longest = max((len(line) for row in bars.rows for line in row.label.split("\n")), default=0)
    top, bottom = (
        36 + _LINE * bars.title.count("\n"),
        height - 46 - _LINE * bars.x_label.count("\n"),
    )
    frame = _Frame(_MARGIN + 8 + _CHARACTER * longest, top, width - 56, bottom)
    ticks = [(step / 5, f"{step / 5:.0%}") for step in range(6)]
    for value, _ in ticks:
        yield _line([(frame.x(value), top), (frame.x(value), bottom)], FAINT)
    step = (bottom - top) / max(len(bars.rows), 1)
    for place, row in enumerate(bars.rows):
        y = top + (place + 0.5) * step
        yield _text(frame.left - 8, y - _LINE / 2 * row.label.count("\n"), row.label, "end")
        look = {"fill": PAPER, "stroke": GREY} if row.hollow else {"fill": row.colour}
        length = frame.x(row.value) - frame.left
        yield _tag(
            "rect", x=frame.left, y=y - 0.31 * step, width=length, height=0.62 * step, **look
        )
        low, high = frame.x(row.low), frame.x(row.high)
        if not row.hollow:
            whisker = [(x, y + rise) for x in (low, high) for rise in (0, -4, 4, 0)]
            yield _line(whisker, INK, stroke_width=1.4)
        yield _text(high + 7, y, f"{row.value:.1%}")
    yield from _axes(frame, ticks, bars.x_label)


def _axes(frame: _Frame, ticks: list[tuple[float, str]], label: str) -> Iterator[str]:
    left, top, right, bottom, *_ = frame
    yield _line([(left, top), (left, bottom), (right, bottom)], GREY)
    for value, words in ticks:
        yield _line([(frame.x(value), bottom), (frame.x(value), bottom + 4)], GREY)
        yield _text(frame.x(value), bottom + 13, words, "middle")
    yield _text((left + right) / 2, bottom + 31, label, "middle", font_size=12)


def _whole_ticks(end: float, most: int) -> range:
    """From 0 to ``end`` in at most that many steps, each of 1, 2 or 5 times a power of ten."""
    steps = (first * 10**power for power in itertools.count() for first in (1, 2, 5))
    return range(0, int(end) + 1, next(step for step in steps if end / step <= most))


def _line(points: Iterable[Point], colour: str, **more: object) -> str:
    shape = {"points": _listed(points), "fill": "none", "stroke_linejoin": "round"}
    return _tag("polyline", **shape, stroke=colour, **more)


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _text(x: float, y: float, words: str, anchor: str = "start", /, **more: object) -> str:
    """``y`` is the middle of the first line."""
    return "".join(
        _tag("text", escape(line), x=x, y=y + 4.5 + _LINE * row, text_anchor=anchor, **more)
        for row, line in enumerate(words.split("\n"))
    )


def _tag(name: str, inside: str = "", /, **attributes: object) -> str:
    values = {key: round(v, 2) if isinstance(v, float) else v for key, v in attributes.items()}
    written = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in values.items())
    return f"<{name}{written}>{inside}</{name}>"
