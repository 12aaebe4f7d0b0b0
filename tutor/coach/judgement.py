"""A grade in words. Every place that judges a move takes its sentences from here."""

from __future__ import annotations

from tutor.coach.analysis import Candidate, Grade
from tutor.coach.habits.mistakes import Diagnosis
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


def fault(diagnosis: Diagnosis | None, cost: Cost) -> str:
    """What a poor move does, and then what that costs."""
    return f"{diagnosis.text} {price(cost)}" if diagnosis else price(cost)


def reminder(diagnosis: Diagnosis | None) -> str:
    """The name of the mistake or the habit, for the learner to remember."""
    if diagnosis is None:
        return ""
    if isinstance(diagnosis.name, Mistake):
        return f"To avoid: {diagnosis.name}."
    return f"To remember: “{diagnosis.name}”."


def warning(candidate: Candidate) -> str | None:
    """What to say beside a move that the tutor grades as poor."""
    if not candidate.analysis.with_odds or candidate.grade.sound:
        return None
    grade = "A mistake" if candidate.grade is Grade.MISTAKE else "Doubtful"
    return f"{grade}{_condition(candidate)}. {fault(candidate.diagnosis, candidate.cost)}"


def _condition(candidate: Candidate) -> str:
    """A draw that is harmless in itself is poor only for the plan that it begins."""
    analysis = candidate.analysis
    if not (candidate.move.is_draw and analysis.as_played(candidate.move).grade.sound):
        return ""
    first = analysis.choice and candidate.option.plan.leaves_open(analysis.choice.option.plan)
    return " only if you go on to play this plan" + (" before the tutor’s" if first else "")
