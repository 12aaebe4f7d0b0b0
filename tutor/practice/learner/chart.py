"""The chart of a learner's mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import TYPE_CHECKING

from tutor.picture import charts
from tutor.practice.topics import TOPICS

if TYPE_CHECKING:
    from tutor.practice.learner.summary import Round

_COLOURS = (charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, charts.PURPLE)


def mistakes_over_time(rounds: Sequence[Round], finding: str) -> charts.Chart:
    """A rising line for each habit missed, which goes flat once the habit is learned.

    Time is counted in rounds, so that one class and a whole term both fill the chart.
    """
    lines = []
    for habit, colour, look in zip(TOPICS, _COLOURS, charts.STROKES, strict=True):
        totals = [0, *accumulate(round_.mistakes.count(habit) for round_ in rounds)]
        if totals[-1]:
            lines.append(charts.Series(range(len(totals)), totals, colour, TOPICS[habit], look))
    plot = charts.Plot(
        finding.rstrip("."),
        f"Rounds: habit puzzles, drills and reviewed games{_dates(rounds)}",
        "Mistakes so far",
        lines,
        x_max=len(rounds),
        y_max=max([3, *(line.ys[-1] for line in lines)]),
    )
    return charts.Chart(f"Mistakes by habit over time. {finding}", plot)


def _dates(rounds: Sequence[Round]) -> str:
    if not rounds:
        return ""
    first, last = _day(rounds[0].when), _day(rounds[-1].when)
    return f"\n{first}" if first == last else f"\n{first} to {last}"


def _day(when: datetime) -> str:
    return f"{when.day} {when:%B %Y}"
