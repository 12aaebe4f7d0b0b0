"""Win rates as bars with their intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tutor.experiments.comparison.estimates import Rate
from tutor.picture import charts
from tutor.words.grammar import printable


class Bar(NamedTuple):
    label: str
    rate: Rate
    colour: str = charts.BLUE
    #: A figure from elsewhere is drawn hollow, so that it is never taken for one of ours.
    published: bool = False


def bar_chart(title: str, bars: Sequence[Bar], setting: str) -> charts.Chart:
    """One bar a player, from the top down, under a title that states the finding."""
    title = printable(title)
    figures = "; ".join(f"{bar.label}: {bar.rate.value:.1%}" for bar in bars)
    rows = [charts.Row(printable(bar.label), *bar.rate, bar.colour, bar.published) for bar in bars]
    content = charts.Bars(title, f"Deals won, with 95% interval\n{setting}", rows)
    return charts.Chart(f"{' '.join(title.split())}. {figures}.", content)
