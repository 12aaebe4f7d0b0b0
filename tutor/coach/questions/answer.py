"""The tutor's answer to a question, and what a follow-up needs to know of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from tutor.coach.questions.facts import Lesson
from tutor.coach.questions.queries import Query, Unclear
from tutor.coach.questions.subject import Subject
from tutor.coach.review import Review
from tutor.rules import Card, Move, View
from tutor.rules.reach import Line
from tutor.words import html


@dataclass(frozen=True)
class Thread:
    """What a conversation has covered on one table, so that it does not repeat itself."""

    view: View | None = None
    #: What was on screen and what had been refused. A later change there changes the subject.
    surroundings: tuple[object, object] = (None, None)
    #: The last query that was no mere "why?" or "more simply".
    query: Query | None = None
    said: frozenset[str] = frozenset()
    #: The moves spoken of, the latest first.
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, repr=False)
class Answer:
    """The tutor's reply to a question.

    ``reading`` is the question as it was understood. ``topic`` is "move", "compare", "best",
    "plan", "what-if", "where", "pile", "winnable", "mistake", "progress", "rule" or "unclear".
    ``moves`` are the moves that it is about. ``paragraphs`` use only the cards seen, and ``solver``
    is what the solver adds. ``follow_ups`` are questions that can be asked next.
    """

    body: tuple[str, ...]
    #: What to do now, where the body does not say. It comes last, and once.
    advice: str = ""
    #: Whether what was asked about is good, allowed or there. It becomes the opening yes or no.
    yes: bool | None = None
    #: Whether a "no" is only a "not yet".
    later: bool = False
    solver: str | None = None
    lesson: Lesson | None = None
    offers: tuple[Query, ...] = ()
    #: For the table: arrows, cards to light, a line to step through, and a review to open.
    moves: tuple[Move, ...] = ()
    cards: tuple[Card, ...] = ()
    line: Line = ()
    review: Review | None = None
    #: Whether ``line`` is the solver's, which turns cards that have not been seen.
    spoils: bool = False
    #: For what follows: what "it" means, and the answers to "why?" and to "more simply".
    subject: Subject = field(default=Subject())
    because: tuple[str, ...] = ()
    simply: str = ""
    #: One for each part of the question.
    queries: tuple[Query, ...] = (Unclear(),)
    thread: Thread = field(default=Thread(), compare=False)

    @property
    def paragraphs(self) -> tuple[str, ...]:
        return (*self.body, self.advice) if self.advice else self.body

    @property
    def topic(self) -> str:
        return self.queries[0].topic

    @property
    def reading(self) -> str:
        return " ".join(query.words for query in self.queries)

    @property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(query.words for query in self.offers)

    def opening(self, *paragraphs: str | None, **changes: Any) -> Answer:
        return replace(self, body=(*filter(None, paragraphs), *self.body), **changes)

    def adding(self, *paragraphs: str | None, **changes: Any) -> Answer:
        return replace(self, body=(*self.body, *filter(None, paragraphs)), **changes)

    @property
    def _choices(self) -> tuple[str, ...]:
        """In a cell, follow-ups are worth their room only when there is no answer."""
        return self.follow_ups if self.topic == Unclear.TOPIC else ()

    def __str__(self) -> str:
        lesson = self.lesson and f"More in the lesson “{self.lesson.title}”."
        choices = (f"  {choice}" for choice in self._choices)
        return "\n".join(filter(None, (*self.paragraphs, self.solver, lesson, *choices)))

    def __repr__(self) -> str:
        about = f" about {', '.join(map(str, self.moves))}" if self.moves else ""
        return f"<Answer: {self.topic}{about}>"

    def _repr_html_(self) -> str:
        parts = [f"<p><em>{html.text(self.reading)}</em></p>"] if self.reading else []
        parts.append(html.lines(filter(None, (*self.paragraphs, self.solver))))
        if self.lesson:
            link = f'<a href="{self.lesson.file}">{html.text(self.lesson.title)}</a>'
            parts.append(f"<p>More in the lesson {link}.</p>")
        if self._choices:
            items = "".join(f"<li>{html.text(choice)}</li>" for choice in self._choices)
            parts.append(f"<ul>{items}</ul>")
        if self.review and self.review.decisions and self.solver:
            parts.append(self.review.chart().html())
        return "".join(parts)


def say(*paragraphs: str | None, **fields: Any) -> Answer:
    """An answer of these paragraphs, less the empty ones."""
    return Answer(tuple(filter(None, paragraphs)), **fields)
