"""Looking back over a game: each decision graded, and luck told from mistakes."""

from tutor.coach.review.decisions import Decision, judge
from tutor.coach.review.patterns import Pattern
from tutor.coach.review.report import Review, review
from tutor.coach.review.turning_point import Cancelled, last_winnable

__all__ = ["Cancelled", "Decision", "Pattern", "Review", "judge", "last_winnable", "review"]
