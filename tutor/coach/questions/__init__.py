"""Questions in a learner's own words, answered from the analysis. docs/ask.md is the guide.

text ──> reading/ ──> Query ──> answers/ ──> Answer
"""

from tutor.coach.questions.answer import Answer
from tutor.coach.questions.answers.situation import Setting
from tutor.coach.questions.conversation import reply
from tutor.coach.questions.subject import Subject

__all__ = ["Answer", "Setting", "Subject", "reply"]
