"""Questions in a learner's own words, answered from the position, offline."""

from tutor.coach.questions.answer import Answer
from tutor.coach.questions.asking import ask
from tutor.coach.questions.suggest import suggestions

__all__ = ["Answer", "ask", "suggestions"]
