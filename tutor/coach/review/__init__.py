"""Looking back over a game: each decision graded, and luck told from mistakes."""

from tutor.coach.review.decisions import Decision, judge
from tutor.coach.review.fate import Cancelled, last_winnable
from tutor.coach.review.patterns import Pattern
from tutor.coach.review.report import Review, review

__all__ = ["Cancelled", "Decision", "Pattern", "Review", "judge", "last_winnable", "review"]
