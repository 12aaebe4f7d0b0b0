"""The charts of a learner's skill and of their mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from tutor.experiments.evidence.runs import WON, Run
from tutor.picture import charts
from tutor.practice.learner.facts import Round
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.skill import FITS, GAMES, estimate
from tutor.practice.topics import TOPICS
from tutor.rules import Rules
from tutor.system.times import local_moment
from tutor.words.grammar import day

_COLOURS = (charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, charts.PURPLE)
_OTHERS: dict[str, tuple[str, charts.Look]] = {
    "tutor": (charts.GREEN, "dashes"),
    "habits": (charts.ORANGE, "dash-dots"),
    "beginner": (charts.GREY, "fine-dashes"),
}
#: A chart is no wider than this, however many years it covers.
_MOST_POINTS = 300


def skill_over_time(games: Sequence[Measured], draw: int) -> charts.Chart:
    """The estimate as it stood after each game, beside three computer players."""
    after = {n: estimate(games[max(0, n - GAMES) : n], FITS[draw]) for n in _thinned(len(games))}
    known = {played: chance for played, chance in after.items() if chance}
    values, lows, highs = zip(*((c.value, c.low, c.high) for c in known.values()), strict=True)
    xs = [*known] if len(known) > 1 else [len(games) - 0.1, len(games) + 0.1]
    times = len(xs) // len(known)
    series = [charts.Series(xs, values * times, label="you", band=(lows * times, highs * times))]
    right = max(len(games), 4)
    for name, (colour, look) in _OTHERS.items():
        share = fmean(mark == WON for mark in Run(name, Rules(draw=draw)).shipped())
        series.append(
            charts.Series((0, right), (share, share), colour, f"{name}, {share:.0%}", look)
        )
    title = f"Your play would win about {values[-1]:.0%} of deals in draw {draw}"
    x_label = f"Reviewed games{_dates(games[0].when, games[-1].when)}"
    plot = charts.Plot(title, x_label, "Win rate, with 95% interval", series, right, percent=True)
    others = "; ".join(each.label for each in series[1:])
    return charts.Chart(f"Skill over time. {title}. Beside it: {others}.", plot)


def mistakes_over_time(rounds: Sequence[Round], finding: str) -> charts.Chart:
    """A rising line for each of the habits missed most, which goes flat once the habit is learned.

    Time is counted in rounds, so that one class and a whole term both fill the chart.
    """
    lines, xs = [], _thinned(len(rounds))
    habits = [[found.habit for found in round_.mistakes] for round_ in rounds]
    misses = Counter(habit for missed in habits for habit in missed if habit in TOPICS)
    for (habit, _), colour, look in zip(
        misses.most_common(), _COLOURS, charts.STROKES, strict=False
    ):
        totals = [0, *accumulate(missed.count(habit) for missed in habits)]
        lines.append(charts.Series(xs, [totals[x] for x in xs], colour, TOPICS[habit], look))
    dates = _dates(rounds[0].when, rounds[-1].when) if rounds else ""
    plot = charts.Plot(
        finding.rstrip("."),
        f"Rounds: habit puzzles, drills and reviewed games{dates}",
        "Mistakes so far",
        lines,
        x_max=len(rounds),
        y_max=max([3, *(line.ys[-1] for line in lines)]),
    )
    return charts.Chart(f"Mistakes by habit over time. {finding}", plot)


def _thinned(last: int) -> list[int]:
    return [*range(0, last, 1 + last // _MOST_POINTS), last]


def _dates(*times: int) -> str:
    first, last = (day(local_moment(when)) for when in times)
    return f"\n{first}" if first == last else f"\n{first} to {last}"
