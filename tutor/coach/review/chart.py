"""The chart of a review: the fair chance after each move."""

from __future__ import annotations

from tutor.coach.analysis import Grade
from tutor.coach.review.findings import Findings
from tutor.picture import charts
from tutor.words.grammar import count

_MOST_NUMBERED = 3


def draw_chances(review: Findings) -> charts.Chart:
    played = [moves for moves, _ in review.chances]
    lost = "lost, says the solver, which sees every card"
    plot = charts.Plot(
        _title(review),
        "Moves played",
        "Fair chance of winning",
        [charts.Series(played, [chance for _, chance in review.chances]), *_poor_moves(review)],
        x_max=max([1, *played]),
        percent=True,
        notes=_numbers(review),
        shade=None if review.proof.lost is None else charts.Shade(review.proof.lost, lost),
    )
    return charts.Chart(_in_words(review), plot)


def _poor_moves(review: Findings) -> list[charts.Series]:
    """A mark for each poor move, at the chance that it was made from."""
    chance = dict(review.chances)

    def marks(grade: str, colour: str, look: charts.Look) -> charts.Series:
        at = [decision.index for decision in review.decisions if decision.grade == grade]
        return charts.Series(at, [chance[index] for index in at], colour, grade, look)

    both = (
        marks(Grade.MISTAKE, charts.RED, "triangles"),
        marks(Grade.DOUBTFUL, charts.ORANGE, "rings"),
    )
    return [series for series in both if series.xs]


def _numbers(review: Findings) -> list[charts.Note]:
    """The numbers of the worst moves, as far as they lie apart."""
    chance = dict(review.chances)
    worst = review.poor_moves[: len(review.mistakes)]
    notes: list[charts.Note] = []
    for index in (mistake.index for mistake in worst[:_MOST_NUMBERED]):
        if all(abs(index - other.x) > len(chance) / 10 for other in notes):
            notes.append(charts.Note(index, chance[index], str(index + 1)))
    return notes


def _title(review: Findings) -> str:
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


def _in_words(review: Findings) -> str:
    shares = [round(100 * chance) for _, chance in review.chances] or [0]
    return (
        f"{_title(review)}. The fair chance of winning starts at {shares[0]}%, "
        f"is at most {max(shares)}% and ends at {shares[-1]}%."
    )
