"""The chart of a learner's mistakes. Importing this module imports matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import TYPE_CHECKING

from matplotlib.ticker import MaxNLocator

from tutor.picture import charts
from tutor.practice.topics import TOPICS

if TYPE_CHECKING:
    from tutor.practice.learner.summary import Round

_COLOURS = (charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, charts.PURPLE)
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))


def mistakes_over_time(rounds: Sequence[Round], finding: str) -> charts.Chart:
    """A rising line for each habit missed, which goes flat once the habit is learned.

    Time is counted in rounds, so that one class and a whole term both fill the chart.
    """
    with charts.drawing(f"Mistakes by habit over time. {finding}", width=7.4) as chart:
        axes = chart.axes
        axes.set_title(finding.rstrip("."))
        most = 0
        for habit, colour, dashes in zip(TOPICS, _COLOURS, _DASHES, strict=True):
            totals = [0, *accumulate(round_.mistakes.count(habit) for round_ in rounds)]
            if totals[-1]:
                axes.plot(totals, color=colour, linestyle=dashes, label=TOPICS[habit])
                most = max(most, totals[-1])
        if most:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=2.6)
        axes.set_xlim(0, max(len(rounds), 1))
        axes.set_ylim(0, max(most, 3) * 1.08)
        axes.set_xlabel(f"Rounds: habit puzzles, drills and reviewed games{_dates(rounds)}")
        axes.set_ylabel("Mistakes so far")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True))
    return chart


def _dates(rounds: Sequence[Round]) -> str:
    if not rounds:
        return ""
    first, last = _day(rounds[0].when), _day(rounds[-1].when)
    return f"\n{first}" if first == last else f"\n{first} to {last}"


def _day(when: datetime) -> str:
    return f"{when.day} {when:%B %Y}"
