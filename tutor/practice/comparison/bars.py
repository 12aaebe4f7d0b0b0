"""Win rates as bars with their intervals. Importing this module imports matplotlib."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from tutor.picture import charts
from tutor.practice.comparison.estimates import Rate
from tutor.words.grammar import printable

_TITLE_WIDTH = 72
_LABEL_WIDTH = 34
_MARGIN_INCHES = 0.16


class Bar(NamedTuple):
    label: str
    rate: Rate
    colour: str = charts.BLUE
    #: A figure from elsewhere is drawn hollow, so that it is never taken for one of ours.
    published: bool = False


def bar_chart(title: str, bars: Sequence[Bar], setting: str) -> charts.Chart:
    """One bar a player, from the top down, under a title that states the finding."""
    title = textwrap.fill(printable(title), _TITLE_WIDTH, max_lines=2)
    figures = "; ".join(f"{bar.label}: {bar.rate.value:.1%}" for bar in bars)
    height = 1.25 + 0.2 * title.count("\n") + 0.38 * len(bars)
    with charts.drawing(f"{' '.join(title.split())}. {figures}.", height=height) as chart:
        axes = chart.axes
        for row, bar in enumerate(bars):
            _draw(chart, row, bar)
        labels = [textwrap.fill(printable(bar.label), _LABEL_WIDTH, max_lines=2) for bar in bars]
        axes.set_yticks(range(len(bars)), labels)
        axes.set_ylim(len(bars) - 0.45, -0.55)
        axes.tick_params(axis="y", length=0, pad=6)
        axes.set_xlim(0, 1)
        charts.percent(axes.xaxis)
        axes.grid(visible=False, axis="y")
        axes.grid(visible=True, axis="x")
        axes.set_xlabel(f"Deals won, with 95% interval\n{setting}", fontsize=9)
        top = 1 - _MARGIN_INCHES / height
        chart.figure.suptitle(title, x=0.025, y=top, ha="left", fontsize=11, fontweight="bold")
    return chart


def _draw(chart: charts.Chart, row: int, bar: Bar) -> None:
    value, low, high = bar.rate
    if bar.published:
        chart.axes.barh(row, value, 0.62, color=charts.PAPER, edgecolor=charts.GREY)
    else:
        chart.axes.barh(row, value, 0.62, color=bar.colour)
        reach = [[value - low], [high - value]]
        chart.axes.errorbar(value, row, xerr=reach, color=charts.INK, elinewidth=1.2, capsize=3)
    chart.axes.annotate(
        f"{value:.1%}",
        (high, row),
        xytext=(5, 0),
        textcoords="offset points",
        va="center",
        annotation_clip=False,
    )
