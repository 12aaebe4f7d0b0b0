"""The cards and columns that a question means on this table.

What a question does not name is taken from the subject of the conversation.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tutor.coach.questions.facts import glossary
from tutor.coach.questions.queries import (
    AboutCard,
    AboutMove,
    CardAspect,
    ChoiceAspect,
    Choose,
    Form,
    Query,
    WhatIf,
)
from tutor.coach.questions.reading.features import clauses
from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, ROW, SORT, Token
from tutor.coach.questions.reading.phrases import OTHER, PRONOUN, TOP_CARD, MovePhrase, move_phrases
from tutor.coach.questions.reading.words import ORDINALS, families
from tutor.coach.questions.steps import Cards, Step
from tutor.coach.questions.subject import Subject
from tutor.rules import Card, Game, Move, View
from tutor.words.kinds import CardName
from tutor.words.lines import legs

T = TypeVar("T")
#: These turn up in many a question about another word.
_EVERYDAY_TERMS = ("move", "pile", "column", "deal", "tutor", "turn a card", "draw", "hint")
_PLURAL_PRONOUNS = ("they", "them", "those", "these", "either", "both")


class Context(NamedTuple):
    """What a question may lean on."""

    game: Game
    last: Query | None = None
    subject: Subject = Subject()
    refused: Move | str | None = None
    #: The move that the coach is holding back.
    questioned: Move | None = None


def best(options: Iterable[T], score: Callable[[T], tuple[int, ...]]) -> list[T]:
    """All of ``options`` that share the top score."""
    scores = {option: score(option) for option in options}
    return [option for option in scores if scores[option] == max(scores.values())]


@dataclass(frozen=True)
class References:
    """What a question refers to. Each value is worked out when it is asked for."""

    tokens: list[Token]
    context: Context
    #: The move just refused, as a step.
    refused: Step | None = None

    @property
    def view(self) -> View:
        return self.context.game.view

    @property
    def subject(self) -> Subject:
        return Subject(self.refused.cards) if self.refused else self.context.subject

    def says(self, *senses: str) -> bool:
        return any(token.sense in senses for token in self.tokens)

    def uses(self, *words: str) -> bool:
        return any(token.text in words for token in self.tokens)

    @cached_property
    def asking(self) -> list[Token]:
        """The clauses that ask, if they name a card. Otherwise an aside may name one."""
        asked = [token for clause, asks in clauses(self.tokens) if asks for token in clause]
        leans = any(token.sense in (PRONOUN, "this", "people") for token in asked)
        named = any(token.sense in (CARD, COLUMN) for token in asked)
        return asked if named and not leans else self.tokens

    @property
    def described_column(self) -> int | None:
        """The column in "the big stack" or "the pile on the right"."""
        if not self.says("pile", "column") or self.says("which"):
            return None
        if self.says("deep"):
            return max(self.view.columns, key=lambda column: column.hidden).number
        return 7 if self.uses("right") and self.says("onto") else None

    @property
    def form(self) -> Form:
        """A question that gives a choice, or has a "not" in it, takes no plain yes or no."""
        clause = next(clause for clause, asks in reversed(clauses(self.tokens)) if asks)
        senses = [token.sense for token in clause if token.sense not in families()["leading"]]
        said = set(senses)
        if not senses or said & families()["open"]:
            return Form.OPEN
        if said & families()["negative"]:
            return Form.OPEN if said & {"good", "can", "safe", "better"} else Form.BAD
        if senses[0] == "can" or "allowed" in said:
            return Form.CAN
        if senses[0] in ("is", "was") and not said & families()["positive"]:
            return Form.OPEN
        asks = senses[0] in families()["opener"] or clause[-1].text == "?"
        return Form.GOOD if asks else Form.OPEN

    @property
    def row(self) -> int | None:
        """A row of the ranking: "option 2", or after a list "the second one"."""
        listed = self.context.last == Choose(ChoiceAspect.LIST)
        ordinals = [
            ORDINALS.get(a.text) for a, b in pairwise(self.tokens) if listed and b.text == "one"
        ]
        return next(filter(None, self.numbers(ROW) + ordinals), None)

    def numbers(self, sense: str = COLUMN) -> list[int]:
        return [t.number for t in self.tokens if t.sense == sense and t.number is not None]

    @property
    def terms(self) -> tuple[str, ...]:
        """The glossary's terms that the question uses."""
        text = " ".join(token.text for token in self.tokens)
        names = "|".join(sorted(glossary(), key=len, reverse=True))
        found = re.findall(rf"\b({names})(?:s|es|ed|ing)?\b", text)
        terms = dict.fromkeys(glossary()[name][0] for name in found)
        return tuple([term for term in terms if term not in _EVERYDAY_TERMS] or terms)

    @cached_property
    def phrases(self) -> list[MovePhrase]:
        """In "which king does it need?" the king is the answer, and "it" is what is asked about."""
        tokens = self.asking
        if (
            self.context.last
            and self.says(PRONOUN)
            and self.says("need", "go")
            and not self.says(CARD)
        ):
            asked_for = [b for a, b in pairwise(tokens) if a.sense in ("which", "what") and b.card]
            tokens = [token for token in tokens if token not in asked_for]
        return move_phrases(tokens)

    @property
    def kinds(self) -> tuple[Cards, ...]:
        """Every card that each name fits, wherever it lies."""
        return tuple(tuple(t.card.cards) for t in self.asking if t.card and t.card.rank)

    @cached_property
    def named(self) -> Cards:
        """The cards on the table that the question names. A column stands for its first card."""
        mentions = [(t, p.origin) for p in self.phrases for t in (p.source, p.target) if t]
        groups = [self._likeliest(t, origin) for t, origin in mentions if t.sense != PRONOUN]
        if not any(groups):
            groups = [self._likeliest(t, None) for t in self.asking if t.sense == SORT]
        senses = " ".join(token.sense for token in self.asking if token.sense != "the")
        if re.search(rf"{CARD} (and|or) {CARD}", senses) and not any(
            phrase.target or phrase.goal for phrase in self.phrases
        ):
            groups = [tuple(dict.fromkeys(card for group in groups for card in group))]
        column = self.view.columns[number - 1] if (number := self.described_column) else None
        return next(filter(None, groups), column.face_up[:1] if column else ())

    @property
    def cards(self) -> Cards:
        """The cards named, or else "they", "one" or "it", or the card on the pile."""
        subject = self.subject
        spoken = subject.cards
        if self.uses(*_PLURAL_PRONOUNS):
            several = subject.cards + subject.others
            alone = several[1:] or self.says("need")
            spoken = several if alone else subject.needed or spoken
        elif self.uses("one", "any") and not self.says("which", "need"):
            spoken = subject.needed or spoken
        return self.named or spoken or subject.needed or (() if self.context.last else self.top)

    @property
    def pair(self) -> tuple[Step, ...]:
        """The two cards that "which one?" chooses between, where no two moves were compared."""
        subject = self.subject
        cards = dict.fromkeys((*subject.cards, *subject.others, *subject.earlier))
        return tuple(Step((card,)) for card in cards)[:2] if len(cards) > 1 else ()

    @property
    def sought(self) -> Cards:
        """The cards looked for: any that the names fit, or else the ones that are waited for."""
        names = [t for t in self.asking if t.sense in (CARD, KIND, SORT) and t != self.cover]
        goals = [phrase.source for phrase in self.phrases[1:] if phrase.goal]
        goals += [phrase.target for phrase in self.phrases if phrase.source]
        lacked = [b for a, b in pairwise(self._bare) if a.sense == "need" and b in names]
        names = lacked or [token for token in names if token not in goals] or names
        names = [token for token in names if token.sense != SORT] or names
        wanted = tuple(dict.fromkeys(card for token in names for card in self._fitting(token)))
        definite = self.subject.mentioned if self.says(CARD) and len(wanted) > 2 else ()
        spoken = tuple(card for card in wanted if card in self.subject.needed)
        spoken = spoken or tuple(card for card in wanted if card in definite)
        # Nobody looks for a card that is on show.
        it = self.subject.cards if self.uses("it", "that", "that one", "her", "him") else ()
        it = tuple(card for card in it if self.says("column") or not _on_show(self.view, card))
        about = self.subject.cards if self.context.last or self.subject.index is None else ()
        if all(token.sense == SORT for token in names):
            wanted = tuple(card for card in about + self.subject.others if card in wanted) or wanted
        return spoken or wanted or it or self.subject.needed or about

    @property
    def _bare(self) -> list[Token]:
        return [
            token for token in self.tokens if token.sense not in ("a", "the", "my", "it", "this")
        ]

    @property
    def cover(self) -> Token | None:
        """The 7 in "an ace under the 7", and in "if I move the 7"."""
        links = ("under", "move", "play")
        return next(
            (b for a, b in pairwise(self._bare) if a.sense in links and b.sense == CARD), None
        )

    @property
    def column(self) -> int | None:
        """The column named, by its number or by a card that covers it."""
        covers = self._likeliest(self.cover, None) if self.cover else ()
        columns = sorted(filter(None, map(self.view.column_of, covers)), key=lambda c: -c.hidden)
        return next(iter(self.numbers() or [column.number for column in columns]), None)

    @property
    def top(self) -> Cards:
        return (self.view.top,) if self.view.top else ()

    def _fitting(self, token: Token | None) -> Cards:
        """Every card that a mention can mean."""
        if token is None or token.sense == PRONOUN:
            return self.subject.cards
        if token.sense == TOP_CARD:
            return self.top
        if token.sense == OTHER:
            return self._others(token.card)
        if token.card is None:
            return tuple(
                c for col in self.view.columns if col.number == token.number for c in col.face_up
            )
        if token.card.rank is None and token.sense == CARD and self.context.last:
            # "The red one" has the rank of a card just spoken of, if possible one of its colour.
            subject, fitting = self.subject, token.card.cards
            spoken = (*subject.cards, *subject.others, *self.place, *subject.needed)
            ranks = [card.rank for card in sorted(spoken, key=lambda c: c.red != fitting[0].red)]
            return tuple(token.card._replace(rank=next(iter(ranks), None)).cards)
        rank = CardName(token.card.rank).cards
        shown = [card for card in rank if _on_show(self.view, card)]
        if (
            re.fullmatch(r"\d+s", token.text)
            and shown[1:]
            and token.card.cards[0] in self.view.unknown_cards()
        ):
            return tuple(rank)  # "the 5s", where two 5s show and the 5♠ does not
        return tuple(token.card.cards)

    def _others(self, name: CardName | None) -> Cards:
        """The card that was set against the subject, or else the others of its rank."""
        spoken, rival = self.subject.cards, self.subject.rival
        name = name if name and name.rank else None
        for card in filter(None, (rival.card if rival else None, *self.subject.others)):
            if name is None or card in name.cards:
                return (card,)
        name = name or (CardName(spoken[0].rank) if spoken else None)
        return tuple(c for c in name.cards if c not in (*spoken[:1], *self.place)) if name else ()

    @property
    def place(self) -> Cards:
        """The card that the move being spoken of goes on."""
        step = self.spoken_step
        return step.to if step and isinstance(step.to, tuple) else ()

    def _likeliest(self, token: Token, origin: Token | None) -> Cards:
        """Of the cards that fit: those where they were said to be, spoken of, on show, or seen."""
        cards = self._fitting(token)
        if token.sense == COLUMN:
            return cards[:1]
        if token.sense == KIND and (awaited := [c for c in cards if c in self.subject.needed]):
            return tuple(awaited)  # "which ace do I need?"
        return tuple(best(cards, lambda card: self._salience(self.view, card, token, origin)))

    def _salience(
        self, view: View, card: Card, token: Token | None, origin: Token | None
    ) -> tuple[int, ...]:
        in_pile, column = card in view.turned + view.draw_pile, view.column_of(card)
        if origin and origin.sense == COLUMN:
            there = column is not None and column.number == origin.number
        else:
            there = origin is not None and (
                view.is_home(card) if origin.sense == "home" else in_pile
            )
        # "The jack under it" is the one that shows at the edge of the top pile card.
        there = there or (self.says("under") and view.turned[-2:-1] == (card,))
        definite = bool(token and token.sense in (CARD, OTHER) and self.context.last)
        spoken = definite and card in self.subject.cards
        told = definite and card in self.subject.mentioned and bool(column or in_pile)
        return (
            there,
            _on_show(view, card) + (spoken or told),
            spoken,
            in_pile,
            not view.is_home(card),
        )

    @property
    def spoken_step(self) -> Step | None:
        subject, last = self.subject, self.context.last
        if isinstance(last, AboutMove) and not last.step.moves(self.view):
            return last.step
        if isinstance(last, WhatIf) and last.steps[1:]:
            return last.steps[-1]
        if isinstance(last, AboutCard) and last.aspect not in (CardAspect.TAKES, CardAspect.USE):
            return Step(subject.cards) if subject.cards else None
        if subject.move and subject.index is None:
            first = next(legs(self.view, subject.line), None)
            return Step.of(first.view, first.move) if first else Step.of(self.view, subject.move)
        cards = subject.cards or (() if last else self.top)
        return self.refused or (Step(cards) if cards else None)


def _on_show(view: View, card: Card) -> bool:
    return card == view.top or view.column_of(card) is not None
