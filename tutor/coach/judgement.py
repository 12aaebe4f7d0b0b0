"""A grade in words. Every place that judges a move takes its sentences from here."""

from __future__ import annotations

from tutor.coach.analysis import Candidate, Grade
from tutor.coach.habits.mistakes import Slip
from tutor.coach.habits.names import Mistake
from tutor.engine.odds import Cost
from tutor.words.costs import in_games

#: A grade after "This move is" or "That is".
GRADE_WORDS = {
    Grade.BEST: "the tutor's own choice",
    Grade.SOUND: "sound: it costs little or nothing",
    Grade.DOUBTFUL: "doubtful, though no clear mistake",
    Grade.MISTAKE: "a mistake",
}


def price(cost: Cost) -> str:
    """Only for a move that is not sound: any other cost is within the noise."""
    return f"It costs {in_games(cost.value)}."


def fault(slip: Slip | None, cost: Cost) -> str:
    """What a poor move does, and then what that costs."""
    return f"{slip.text} {price(cost)}" if slip else price(cost)


def blame(slip: Slip) -> str:
    if isinstance(slip.name, Mistake):
        return f"The mistake: {slip.name}."
    return f"To remember: “{slip.name}”."


def warning(candidate: Candidate) -> str | None:
    """What to say beside a move that the tutor grades as poor."""
    if not candidate.analysis.with_odds or candidate.grade.sound:
        return None
    grade = "A mistake." if candidate.grade is Grade.MISTAKE else "Doubtful."
    return f"{grade} {fault(candidate.slip, candidate.cost)}"
