"""A question with all that surrounds it: the game, the screen and the answer before."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event
from typing import Protocol

from tutor.coach.advice import Advice
from tutor.coach.analysis import Analysis, analyse
from tutor.coach.habits import HABITS, Habit
from tutor.coach.hints import hint
from tutor.coach.questions.answer import Answer, Subject, Thread
from tutor.coach.questions.intents import read
from tutor.coach.questions.mentions import CARD, KIND, Token
from tutor.coach.questions.words import families
from tutor.coach.review.report import Progress
from tutor.rules import Card, Game, Move, View
from tutor.rules.reach import Line


class Learner(Protocol):
    """The learner's record, which is kept above the coach."""

    @property
    def standing(self) -> tuple[str, ...]: ...

    @property
    def practise_next(self) -> str: ...


@dataclass(frozen=True)
class Setting:
    """What a question may refer to, and what its answer may use."""

    learner: Callable[[], Learner]
    after: Answer | None = None
    #: The open warning, the hint or the card picked up.
    screen: Subject | None = None
    refused: Move | str | None = None
    habits: tuple[Habit, ...] = tuple(HABITS)
    solver: bool = True
    progress: Progress | bool = False
    cancel: Event | None = None


@dataclass(frozen=True)
class Question:
    """What was asked, and of which game."""

    game: Game
    tokens: list[Token]
    setting: Setting

    @property
    def view(self) -> View:
        return self.game.view

    def analysis(self, view: View | None = None) -> Analysis:
        return analyse(view or self.view, self.setting.habits)

    @cached_property
    def hint(self) -> Advice | None:
        return hint(self.game, habits=self.setting.habits)

    @property
    def thread(self) -> Thread:
        return self.setting.after._thread if self.setting.after else Thread()

    @property
    def after(self) -> Answer | None:
        """The answer before, if nothing has happened since."""
        surroundings = self.setting.screen, self.setting.refused
        same = all(
            now in (None, then)
            for now, then in zip(surroundings, self.thread.surroundings, strict=True)
        )
        return self.setting.after if same and self.thread.view == self.view else None

    @cached_property
    def subject(self) -> Subject:
        """The last answer's, or else what is on screen, was refused or was last played."""
        after, screen, refused = self.after, self.setting.screen, self.setting.refused
        if after and (after.moves or self.thread.about):
            move = next(iter(after.moves), None)
            moved = (move.card,) if move and move.card else ()
            questioned = screen is not None and screen.questioned and screen.move == move
            return Subject(move, self.thread.index, self.thread.about or moved, questioned)
        if screen or refused is None:
            return screen or self.last_move
        named = [token.card.cards[0] for token in read(str(refused)) if token.card]
        return Subject(refused, cards=tuple(named[:1]))

    @property
    def sought(self) -> tuple[Card, ...]:
        """The cards that "where are they?" and "is that likely?" ask after."""
        return (self.thread.needed if self.after else ()) or self.subject.cards

    @property
    def supposed(self) -> Line:
        """The moves that the answer before has played out in words."""
        after = self.after
        if after is None or after.spoils or self.thread.index is not None:
            return ()
        own = [move for move in after.moves[:1] if move in self.view.legal_moves()]
        upto = next((at for at, move in enumerate(after.line, 1) if move.card), len(after.line))
        upto = max([upto, *(after.line.index(m) + 1 for m in after.moves[:1] if m in after.line)])
        return self.thread.line or after.line[:upto] or tuple(own)

    @property
    def last_move(self) -> Subject:
        if not (history := self.game.history):
            return Subject()
        card = history[-1].card or self.view.top
        return Subject(history[-1], len(history) - 1, (card,) if card else ())

    @property
    def looks_back(self) -> bool:
        return self.says(*families()["past"])

    def says(self, *senses: str) -> bool:
        """Whether any word of the question has one of these senses."""
        return any(token.sense in senses for token in self.tokens)

    def mentions(self, *senses: str) -> list[Token]:
        """The mentions of these kinds, or else those of cards."""
        return [token for token in self.tokens if token.sense in (senses or (CARD, KIND))]

    def with_tokens(self, tokens: Iterable[Token]) -> Question:
        return replace(self, tokens=list(tokens))

    def reworded(self, token: Token, words: str) -> str:
        """The question with ``words`` in place of ``token``."""
        text = " ".join(words if other is token else other.text for other in self.tokens)
        for mark in ".?!,;:":
            text = text.replace(f" {mark}", mark)
        text = f" {text} ".replace(" i ", " I ").replace(" can not ", " can't ").strip(" .?!")
        return f"{text[0].upper()}{text[1:]}?"
