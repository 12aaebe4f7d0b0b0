"""The tutor's answer to a question, and what a follow-up needs to know of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from tutor.coach.questions.mentions import Token
from tutor.coach.review import Review
from tutor.rules import Card, Move, View
from tutor.words import html


@dataclass(frozen=True)
class Subject:
    """What "this", "that" and "it" mean. ``index`` is the move's place in the history, if any."""

    move: Move | str | None = None
    index: int | None = None
    cards: tuple[Card, ...] = ()
    #: Whether the coach has just questioned the move, so that "was that bad?" means it too.
    questioned: bool = False


@dataclass(frozen=True)
class Thread:
    """Where a conversation stands after an answer."""

    intent: str = ""
    tokens: tuple[Token, ...] = ()
    view: View | None = None
    #: The place in the history of the move that was explained.
    index: int | None = None
    #: The cards spoken of, seen or not.
    about: tuple[Card, ...] = ()
    #: The cards that the first of those needs or takes, which is what "they" and "one" mean.
    needed: tuple[Card, ...] = ()
    #: The moves spoken of so far on this table, so that "what else?" goes on to a new one.
    told: tuple[Move, ...] = ()
    #: The moves that have been played out in words, for "and then?" to go on from.
    line: tuple[Move, ...] = ()
    #: What to say to "why?", and to "more simply, please".
    because: tuple[str, ...] = ()
    gist: str = ""
    #: Whether a move's reasons have been given, and the habit behind the first of them.
    explained: bool = False
    habit: str = ""
    #: Whether that habit has been explained too.
    deeper: bool = False
    #: The mention that fitted several cards.
    open: Token | None = None
    #: How many clues have been given.
    clues: int = 0
    #: What was on screen and what had been refused. A later change there changes the subject.
    surroundings: tuple[object, object] = (None, None)


@dataclass(frozen=True, repr=False)
class Answer:
    """The tutor's reply to a question.

    ``reading`` is the question as it was understood. ``topic`` is "move", "compare", "best",
    "plan", "what-if", "where", "pile", "winnable", "mistake", "progress", "rule" or "unclear".
    ``moves`` are the moves that it is about. ``paragraphs`` use only the cards seen, and ``solver``
    is what the solver adds. ``follow_ups`` are questions that can be asked next.
    """

    topic: str
    paragraphs: tuple[str, ...]
    moves: tuple[Move, ...] = ()
    solver: str | None = None
    follow_ups: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    line: tuple[Move, ...] = ()
    review: Review | None = None
    reading: str = ""
    #: Whether ``line`` is the solver's, which turns cards that have not been seen.
    spoils: bool = False
    _thread: Thread = field(default=Thread(), compare=False)

    def opening(self, *paragraphs: str) -> Answer:
        return replace(self, paragraphs=(*filter(None, paragraphs), *self.paragraphs))

    def adding(self, *paragraphs: str) -> Answer:
        return replace(self, paragraphs=(*self.paragraphs, *filter(None, paragraphs)))

    def _noting(self, **notes: Any) -> Answer:
        return replace(self, _thread=replace(self._thread, **notes))

    @property
    def _choices(self) -> tuple[str, ...]:
        """In a cell, follow-ups are worth their room only when there is no answer."""
        return self.follow_ups if self.topic == "unclear" else ()

    def __str__(self) -> str:
        choices = (f"  {choice}" for choice in self._choices)
        return "\n".join(filter(None, (*self.paragraphs, self.solver, *choices)))

    def __repr__(self) -> str:
        about = f" about {', '.join(map(str, self.moves))}" if self.moves else ""
        return f"<Answer: {self.topic}{about}>"

    def _repr_html_(self) -> str:
        parts = [f"<p><em>{html.text(self.reading)}</em></p>"] if self.reading else []
        parts.append(html.lines(filter(None, (*self.paragraphs, self.solver))))
        if self._choices:
            items = "".join(f"<li>{html.text(choice)}</li>" for choice in self._choices)
            parts.append(f"<ul>{items}</ul>")
        if self.review and self.review.decisions and self.solver:
            parts.append(self.review.chart().html())
        return "".join(parts)


def say(*paragraphs: str | None, **more: Any) -> Answer:
    """An answer whose topic is still to be filled in. Empty paragraphs are left out."""
    more = {name: tuple(value) if type(value) is list else value for name, value in more.items()}
    return Answer("", tuple(filter(None, paragraphs)), **more)


class Unanswerable(Exception):
    """The question is understood, but what it is about is not there. ``choices`` are."""

    def __init__(self, text: str, *choices: str) -> None:
        super().__init__(text)
        self.answer = say(text, follow_ups=choices)


class Unclear(Unanswerable):
    """The question can be read in several ways, or in none."""

    def __init__(self, text: str, *choices: str, about: Token | None = None) -> None:
        super().__init__(text, *choices)
        self.answer = replace(self.answer, topic="unclear")._noting(open=about)
