"""A question put to the tutor, and its answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from threading import Event

from tutor.coach.questions.intents import read
from tutor.coach.questions.mentions import Token
from tutor.coach.review import Review
from tutor.coach.review.report import Progress
from tutor.rules import Card, Game, Move, View
from tutor.words import html


@dataclass(frozen=True, repr=False)
class Answer:
    """The tutor's reply to a question.

    ``topic`` is "move", "compare", "best", "where", "winnable", "mistake", "rule" or "unclear".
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

    def opening(self, paragraph: str) -> Answer:
        return replace(self, paragraphs=(paragraph, *self.paragraphs))

    def adding(self, *paragraphs: str) -> Answer:
        return replace(self, paragraphs=(*self.paragraphs, *paragraphs))

    @property
    def _choices(self) -> tuple[str, ...]:
        """In a cell, follow-ups are worth their room only when there is no answer."""
        return self.follow_ups if self.paragraphs[-1].endswith(("?", ":")) else ()

    def __str__(self) -> str:
        choices = (f"  {choice}" for choice in self._choices)
        return "\n".join(filter(None, (*self.paragraphs, self.solver, *choices)))

    def __repr__(self) -> str:
        about = f" about {', '.join(map(str, self.moves))}" if self.moves else ""
        return f"<Answer: {self.topic}{about}>"

    def _repr_html_(self) -> str:
        parts = [html.lines(filter(None, (*self.paragraphs, self.solver)))]
        if self._choices:
            items = "".join(f"<li>{html.text(choice)}</li>" for choice in self._choices)
            parts.append(f"<ul>{items}</ul>")
        if self.review and self.review.decisions and self.solver:
            parts.append(self.review.chart().html())
        return "".join(parts)


@dataclass(frozen=True)
class Question:
    """What was asked, and of which game."""

    game: Game
    tokens: list[Token]
    refused: Move | str | None = None
    solver: bool = True
    progress: Progress | bool = False
    cancel: Event | None = None

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def it(self) -> Card | None:
        """The card that "it" means: the one just refused, just moved or just drawn."""
        if isinstance(self.refused, str):
            named = [token.card for token in read(self.refused) if token.card]
            return named[0].cards[0] if named else None
        move = self.refused or next(reversed(self.game.history), None)
        return move.card if move and move.card else self.view.top

    def says(self, *senses: str) -> bool:
        """Whether any word of the question has one of these senses."""
        return any(token.sense in senses for token in self.tokens)

    def reworded(self, token: Token, words: str) -> str:
        """The question with ``words`` in place of ``token``."""
        text = " ".join(words if other is token else other.text for other in self.tokens)
        for mark in ".?!,;:":
            text = text.replace(f" {mark}", mark)
        text = f" {text} ".replace(" i ", " I ").replace(" can not ", " can't ").strip(" .?!")
        return f"{text[0].upper()}{text[1:]}?"


class Unanswerable(Exception):
    """The question is understood, but what it is about is not there. ``choices`` are."""

    def __init__(self, text: str, *choices: str) -> None:
        super().__init__(text)
        self.text, self.choices = text, choices

    def answer(self, topic: str) -> Answer:
        return Answer(topic, (self.text,), follow_ups=self.choices)


class Unclear(Unanswerable):
    """The question can be read in several ways, or in none."""

    def answer(self, topic: str) -> Answer:
        return super().answer("unclear")
