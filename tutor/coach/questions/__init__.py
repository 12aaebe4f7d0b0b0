"""Questions in a learner's own words, answered from the position, offline."""

from tutor.coach.questions.answer import Answer, Subject
from tutor.coach.questions.asking import reply
from tutor.coach.questions.question import Setting
from tutor.coach.questions.suggest import suggestions

__all__ = ["Answer", "Setting", "Subject", "reply", "suggestions"]
