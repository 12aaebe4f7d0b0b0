"""The cards, columns and moves that a question means on this table.

What a question does not name is taken from the subject of the conversation.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from tutor.coach.questions.facts import glossary
from tutor.coach.questions.queries import AboutMove, ChoiceAspect, Choose, Form, Query, WhatIf
from tutor.coach.questions.reading.features import clauses
from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, ROW, SORT, Token
from tutor.coach.questions.reading.phrases import (
    OTHER,
    PRONOUN,
    TOP_CARD,
    MovePhrase,
    move_phrases,
)
from tutor.coach.questions.reading.words import ORDINALS, families
from tutor.coach.questions.steps import Cards, Step, Target, Zone
from tutor.coach.questions.subject import Subject
from tutor.rules import DECK, Card, Game, Move, View
from tutor.rules.cards import SUITS
from tutor.words.kinds import CardName
from tutor.words.lines import legs, played

T = TypeVar("T")
#: These turn up in many a question about another word.
_EVERYDAY_TERMS = ("move", "pile", "column", "deal", "tutor", "turn a card", "draw", "hint")
_PLURAL_PRONOUNS = ("they", "them", "those", "these", "one", "either", "any")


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
class Slots:
    """The values that a query can be built from. Each is worked out when it is asked for."""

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
        texts, deepest = (
            {t.text for t in self.tokens},
            max(self.view.columns, key=lambda c: c.hidden),
        )
        if not self.says("pile", "column") or self.says("which"):
            return None
        return (
            deepest.number
            if self.says("deep")
            else 7
            if "right" in texts and self.says("onto")
            else None
        )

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

    # Cards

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
        column = self.view.columns[number - 1] if (number := self.described_column) else None
        return next(filter(None, groups), column.face_up[:1] if column else ())

    @property
    def cards(self) -> Cards:
        """The cards named, or else "it", or "they", or the card on the pile."""
        plural = any(token.text in _PLURAL_PRONOUNS for token in self.tokens)
        spoken = (self.subject.needed if plural else ()) or self.subject.cards
        return (
            self.named or spoken or self.subject.needed or (() if self.context.last else self.top)
        )

    @property
    def sought(self) -> Cards:
        """The cards looked for: any that the names fit, or else the ones that are waited for."""
        names = [t for t in self.asking if t.sense in (CARD, KIND, SORT) and t != self.cover]
        goals = [phrase.source for phrase in self.phrases[1:] if phrase.goal]
        goals += [phrase.target for phrase in self.phrases if phrase.source]
        names = [token for token in names if token not in goals] or names
        names = [token for token in names if token.sense != SORT] or names
        wanted = tuple(dict.fromkeys(card for token in names for card in self._fitting(token)))
        spoken = tuple(card for card in wanted if card in self.subject.needed)
        it = self.subject.cards if self.says(PRONOUN) and self.says("column") else ()
        return spoken or wanted or it or self.subject.needed or self.subject.cards

    @property
    def cover(self) -> Token | None:
        """The 7 in "an ace under the 7", and in "if I move the 7"."""
        tokens = [token for token in self.tokens if token.sense not in ("the", "my", "it", "this")]
        links = ("under", "move", "play")
        return next((b for a, b in pairwise(tokens) if a.sense in links and b.sense == CARD), None)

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
        if token.card.rank is None and not token.text.endswith("s") and self.context.last:
            # "The red one" has the rank of a card just spoken of, if possible one of its colour.
            spoken, red = (
                (*self.subject.cards, *self._place, *self.subject.needed),
                token.card.cards[0].red,
            )
            ranks = [card.rank for card in sorted(spoken, key=lambda card: card.red != red)]
            return tuple(token.card._replace(rank=next(iter(ranks), None)).cards)
        return tuple(token.card.cards)

    def _others(self, name: CardName | None) -> Cards:
        """The card that was compared with the subject, or else the others of its rank."""
        spoken, rival = self.subject.cards, self.subject.rival
        name = name if name and name.rank else None
        if rival and rival.card and (name is None or rival.card in name.cards):
            return (rival.card,)
        name = name or (CardName(spoken[0].rank) if spoken else None)
        return tuple(c for c in name.cards if c not in (*spoken[:1], *self._place)) if name else ()

    @property
    def _place(self) -> Cards:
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
            there = bool(origin) and (
                view.is_home(card) if origin and origin.sense == "home" else in_pile
            )
        spoken = token and token.sense == CARD and self.context.last and card in self.subject.cards
        return (
            there,
            bool(column or card == view.top),
            bool(spoken),
            in_pile,
            not view.is_home(card),
        )

    # Moves

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The moves named, each as it would be played on this table."""
        wanted = [phrase for phrase in self.phrases if not phrase.goal] or self.phrases
        wanted = self._without_runs(wanted)
        if wanted[1:] and wanted[-1].alternative and wanted[-1].source != wanted[-2].source:
            # In "the 6♣ or the 6♠ on the red 7", both go to the one place.
            first, second = wanted[-2:]
            ranks = {
                p.source.card.rank if p.source and p.source.card else 0 for p in (first, second)
            }
            if first.target is None and len(ranks) == 1 and not first.is_draw:
                wanted[-2] = replace(first, target=second.target)
        steps = (self._step(self.view, *pair) for pair in _with_previous(wanted))
        return tuple(dict.fromkeys(filter(None, steps)))

    @property
    def step(self) -> Step | None:
        """The first card move named, or else a draw, or else the move being spoken of."""
        named = sorted(self.steps, key=lambda step: (not step.cards, step.to is None))
        return next(iter(named), None) or self.spoken_step

    @property
    def spoken_step(self) -> Step | None:
        subject, last = self.subject, self.context.last
        if isinstance(last, AboutMove) and not last.step.moves(self.view):
            return last.step
        if subject.move and subject.index is None:
            first = next(legs(self.view, subject.line), None)
            return Step.of(first.view, first.move) if first else Step.of(self.view, subject.move)
        cards = subject.cards or (() if last else self.top)
        return self.refused or (Step(cards) if cards else None)

    @property
    def spoken_line(self) -> tuple[Step, ...]:
        """The moves that have been played out in words, or else the one being spoken of."""
        if isinstance(self.context.last, WhatIf):
            return self.context.last.steps
        told = tuple(Step.of(leg.view, leg.move) for leg in legs(self.view, self.subject.line))
        return told or tuple(filter(None, [self.spoken_step]))

    def line(self, start: tuple[Step, ...] = ()) -> tuple[Step, ...]:
        """``start`` and then the moves named, each resolved on the table that it is played on."""
        view, steps = self.view, list(start)
        for told in start:
            view = played(view, next(iter(told.lines(view)), ()))
        named = _with_previous([phrase for phrase in self.phrases if not phrase.goal])
        for phrase, previous in sorted(named, key=lambda pair: not pair[0].earlier):
            several = phrase.source is not None and phrase.source.plural  # "both aces"
            for turn in range(len(SUITS) if several else phrase.times):
                step = self._step(view, phrase, previous)
                if step and (not (several and turn) or step.moves(view)):
                    steps.append(step)
                    view = played(view, next(iter(step.lines(view)), ()))
        return tuple(steps)

    @property
    def goal(self) -> Cards:
        """The card that a move is meant to help."""
        goals = [(p.source, p.origin) for p in self.phrases if p.goal and p.source]
        return next((self._likeliest(*goal) for goal in goals if goal[0].sense != PRONOUN), ())

    @property
    def past_steps(self) -> list[Step]:
        """The moves named, with every card that fits, since the table has changed since."""
        return [
            Step() if p.is_draw else Step(self._fitting(p.source), self._target(p.target))
            for p in self.phrases
            if p.is_draw or (p.source and p.source.sense != PRONOUN)
        ]

    def _without_runs(self, phrases: list[MovePhrase]) -> list[MovePhrase]:
        """In "the 5 and 4 onto the 6", the 4 only comes along."""
        kept: list[MovePhrase] = []
        for phrase in phrases:
            if kept and kept[-1].target is None and not phrase.alternative and not phrase.is_draw:
                runs = [pair for c in self.view.columns for pair in pairwise(c.face_up)]
                pairs = product(self._fitting(kept[-1].source), self._fitting(phrase.source))
                if not kept[-1].is_draw and set(runs).intersection(pairs):
                    kept[-1] = replace(kept[-1], target=phrase.target)
                    continue
            kept.append(phrase)
        return kept

    def _target(self, token: Token | None) -> Target | None:
        if token is None or token.sense == COLUMN:
            return token.number if token else None
        if token.sense in ("home", "up", "space"):
            return Zone.SPACE if token.sense == "space" else Zone.HOME
        return self._fitting(token) or None

    def _step(self, view: View, phrase: MovePhrase, previous: Token | None) -> Step | None:
        """The likeliest cards and places: those that make a legal move, or are on show, or fit."""
        if phrase.is_draw:
            return Step()
        source, place = (
            previous if previous and token and token.sense == PRONOUN else token
            for token in (phrase.source, phrase.target)
        )
        if place and place.sense == OTHER and not (place.card or self._place):
            place = None  # "from one column to another"
        if source and source.sense == OTHER and not (source.card or place) and self.subject.rival:
            return Step.of(view, self.subject.rival)
        cards, origin = self._fitting(source or previous), phrase.origin
        if (
            origin
            and not place
            and origin.sense == COLUMN
            and not set(cards) & set(self._fitting(origin))
        ):
            place, origin = origin, None  # "put the king in column 3"
        if place is None and self.says("there"):
            place = next(
                (
                    t
                    for t in self.tokens
                    if t.sense in (COLUMN, "space") and t not in (source, origin)
                ),
                None,
            )
        target = self._target(place)
        if (source is None or source.sense == PRONOUN) and not (self.context.last and cards):
            # "Is it safe to send it home?" is about a card that can go.
            able = (move.card for move in Step(DECK, target).moves(view) if move.card)
            cards = (*cards, *(() if self.context.last else self.top), *(able if target else ()))
        places: list[Target | None] = (
            [(c,) for c in target] if isinstance(target, tuple) else [target]
        )
        pairs = best(product(cards, places), lambda pair: self._score(view, *pair, source, origin))
        if not pairs:
            return None
        cards = tuple(dict.fromkeys(card for card, _ in pairs))
        if isinstance(target, tuple):
            target = tuple(dict.fromkeys(to[0] for _, to in pairs if isinstance(to, tuple)))
            if Card(cards[0].rank - 1, cards[0].suit) in target and view.is_home(target[0]):
                target = Zone.HOME  # "the 3 on the 2", of the same suit
        return Step(cards, target)

    def _score(
        self, view: View, card: Card, to: Target | None, source: Token | None, origin: Token | None
    ) -> tuple[int, ...]:
        """How likely it is that this card, going there, was meant. The first part counts most."""
        there, on_show, spoken, *seen = self._salience(view, card, source, origin)
        step, onto = Step((card,), to), to[0] if isinstance(to, tuple) else None
        whole_column = source is not None and source.sense == COLUMN
        return (
            there,
            bool(step.moves(view)) and not (whole_column and to is None),
            whole_column and any(column.face_up[:1] == (card,) for column in view.columns),
            on_show + bool(view.column_of(onto)),
            bool(step.lines(view)),
            onto is not None and card.fits_on(onto),
            spoken,
            onto is not None and any(column.last == onto for column in view.columns),
            *seen,
        )


def _with_previous(phrases: list[MovePhrase]) -> list[tuple[MovePhrase, Token | None]]:
    """Each phrase, with the card named before it, which is what an "it" in it means."""
    paired: list[tuple[MovePhrase, Token | None]] = []
    previous = None
    for phrase in phrases:
        paired.append((phrase, previous))
        if phrase.source and phrase.source.card:
            previous = phrase.source
    return paired
