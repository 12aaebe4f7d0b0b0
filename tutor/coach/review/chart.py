"""The chart of a review: the fair chance after each move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.coach.review.decisions import DOUBTFUL, MISTAKE, points
from tutor.picture import charts
from tutor.words.grammar import count

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tutor.coach.review.report import Review

_MARKS = {
    MISTAKE: {"marker": "v", "color": charts.RED, "s": 70},
    DOUBTFUL: {"marker": "o", "facecolor": charts.PAPER, "edgecolor": charts.ORANGE, "s": 30},
}
_BACKING = {
    "boxstyle": "round,pad=0.1",
    "facecolor": charts.PAPER,
    "edgecolor": "none",
    "alpha": 0.85,
}
_MOST_NUMBERED = 3


def draw_chances(review: Review, *, compact: bool) -> charts.Chart:
    """The chart, at full size or for a narrow panel."""
    size = {"width": 3.6, "height": 2.5} if compact else {}
    with charts.drawing(_in_words(review), **size) as chart:
        axes = chart.axes
        played = [moves for moves, _ in review.chances]
        values = [chance for _, chance in review.chances]
        last = max([1, *played])
        axes.plot(played, values, color=charts.BLUE, linewidth=1.5 if compact else 2, clip_on=False)
        _mark_decisions(axes, review)
        if review.proof.lost is not None:
            label = "solver: lost" if compact else "lost, says the solver, which sees every card"
            end = last * 1.02
            axes.axvspan(review.proof.lost, end, color=charts.GREY, alpha=0.16, lw=0, label=label)
        axes.set(xlim=(0, last * 1.02), ylim=(0, 1.04), xlabel="Moves played")
        axes.set_title(_title(review), pad=22 if axes.get_legend_handles_labels()[0] else 8)
        axes.set_ylabel("Chance" if compact else "Fair chance of winning")
        axes.set_yticks([0, 0.5, 1] if compact else [0, 0.25, 0.5, 0.75, 1])
        axes.locator_params("x", nbins=5 if compact else 10, integer=True, steps=[1, 2, 5, 10])
        charts.percent(axes.yaxis)
        _legend(axes)
    return chart


def _mark_decisions(axes: Axes, review: Review) -> None:
    """Mark each poor move at the chance that it was made from, and number the worst."""
    chance = dict(review.chances)
    for grade, look in _MARKS.items():
        if at := [decision.index for decision in review.decisions if decision.grade == grade]:
            heights = [chance[index] for index in at]
            axes.scatter(at, heights, label=grade, zorder=3, clip_on=False, **look)  # type: ignore[arg-type]
    worst = sorted(review.mistakes, key=lambda d: (d.index != review.turning_point, -d.cost.value))
    numbered: list[int] = []
    for index in (mistake.index for mistake in worst[:_MOST_NUMBERED]):
        if all(abs(index - other) > len(chance) / 10 for other in numbered):
            numbered.append(index)
            offset = (7, 4) if chance[index] < 0.93 else (7, -11)
            place = (index, chance[index])
            axes.annotate(
                str(index + 1), place, offset, textcoords="offset points", fontsize=9, bbox=_BACKING
            )


def _legend(axes: Axes) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=3,
            borderpad=0,
            borderaxespad=0.3,
            handlelength=1,
            handletextpad=0.3,
            columnspacing=0.9,
        )


def _title(review: Review) -> str:
    number = (review.turning_point or 0) + 1
    mistakes = count(len(review.mistakes), "mistake") if review.mistakes else "no mistake"
    return {
        "won": f"Won, with {mistakes}",
        "open": f"Still open, with {mistakes}",
        "lost from the deal": "Lost from the deal",
        "bad luck": f"Bad luck at move {number}",
        "mistake": f"Lost by a mistake at move {number}",
        "unknown": f"{mistakes.capitalize()} found",
    }[review.outcome]


def _in_words(review: Review) -> str:
    shares = [points(chance) for _, chance in review.chances] or [0]
    return (
        f"{_title(review)}. The fair chance of winning starts at {shares[0]}%, "
        f"is at most {max(shares)}% and ends at {shares[-1]}%."
    )
