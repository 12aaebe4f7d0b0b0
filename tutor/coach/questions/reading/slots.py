"""The moves that a question means on this table: the last of the values that make a query."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product

from tutor.coach.questions.queries import AboutCard, AboutMove, CardAspect, WhatIf
from tutor.coach.questions.reading.mentions import COLUMN, Token
from tutor.coach.questions.reading.phrases import OTHER, PRONOUN, MovePhrase
from tutor.coach.questions.reading.references import References, best
from tutor.coach.questions.reading.words import families
from tutor.coach.questions.steps import Cards, Step, Target, Zone
from tutor.rules import DECK, Card, View
from tutor.rules.cards import CHILDREN, KING, SUITS
from tutor.words.kinds import CardName
from tutor.words.lines import legs, played


class Slots(References):
    """The values that a query can be built from."""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The moves named, each as it would be played on this table."""
        if elliptical := self.elliptical:
            return (elliptical,)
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
    def elliptical(self) -> Step | None:
        """A bare card, as in "and the 9?", stands in for one half of the move just asked about."""
        match self.context.last:
            case AboutMove(last) | WhatIf((last,)):
                pass
            case AboutCard(_, CardAspect.GO):
                last = Step(self.subject.cards)
            case _:
                return None
        token = self.phrases[0].source if len(self.phrases) == 1 else None
        if not (token and token.card and last.cards) or self.phrases[0].target:
            return None
        if self.says(*families()["doing"], *families()["weighing"]) and not self.says("instead"):
            return None
        if isinstance(last.to, Zone):
            return self._in_zone(last, self.phrases[0])
        named = self._likeliest(token, None)
        if token.card.rank not in (None, last.cards[0].rank + 1) or set(named) <= {*self.place}:
            return None
        place = self._step(self.view, MovePhrase(Token("it", PRONOUN), token), None)
        doubted = last.to is not None or self.says("not")
        higher = named[0].rank == last.cards[0].rank + 1
        higher = higher and (doubted or any(map(last.cards[0].fits_on, named)))
        itself = last.moves(self.view) and (Step(named).moves(self.view) or last.to is None)
        return place if higher and not itself else None

    def _in_zone(self, last: Step, phrase: MovePhrase) -> Step | None:
        """After "can the 2♦ go up?", "the 3" is the 3♦, and it too is going up."""
        card, cards = last.cards[0], self._fitting(phrase.source)
        if last.to is Zone.SPACE and cards[0].rank != card.rank:
            return None
        if following := [c for c in cards if (c.rank, c.suit) == (card.rank + 1, card.suit)]:
            return Step((*following,), last.to)
        step = self._step(self.view, replace(phrase, target=Token("", str(last.to))), None)
        elsewhere = step and not step.moves(self.view) and Step(step.cards).moves(self.view)
        return None if elsewhere else step

    @property
    def step(self) -> Step | None:
        """The first card move named, or else a draw, or else the move being spoken of."""
        named = sorted(self.steps, key=lambda step: (not step.cards, step.to is None))
        return next(iter(named), None) or self.spoken_step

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
        named = _with_previous(self._without_runs([p for p in self.phrases if not p.goal]))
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
        cards = next((self._likeliest(*goal) for goal in goals if goal[0].sense != PRONOUN), ())
        places = [card for step in self.steps if isinstance(step.to, tuple) for card in step.to]
        return tuple(card for card in cards if card in places) or cards

    @property
    def past_steps(self) -> list[Step]:
        """The moves named, with every card that fits, since the table has changed since."""
        of_a_card = self.context.last and self.subject.index is None and self.subject.cards
        return [
            Step() if p.is_draw else Step(self._fitting(p.source), self._target(p.target))
            for p in self.phrases
            if p.source and (p.source.sense != PRONOUN or of_a_card)
        ]

    def _without_runs(self, phrases: list[MovePhrase]) -> list[MovePhrase]:
        """In "the 5 and 4 onto the 6", the 4 only comes along, and tells which 5 is meant."""
        runs = {pair for column in self.view.columns for pair in pairwise(column.face_up)}
        kept: list[MovePhrase] = []
        for phrase in phrases:
            last = kept[-1] if kept and not (kept[-1].target or kept[-1].is_draw) else None
            pairs = (
                product(self._fitting(last.source), self._fitting(phrase.source)) if last else ()
            )
            heads = [head for head, _ in runs.intersection(pairs)]
            if not (last and last.source and heads) or phrase.alternative or phrase.is_draw:
                kept.append(phrase)
                continue
            name = last.source.card if heads[1:] else CardName(heads[0].rank, heads[0].suit)
            source = last.source._replace(card=name) if last.source.card else last.source
            kept[-1] = replace(
                last, source=source, target=phrase.target, origin=last.origin or phrase.origin
            )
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
        if source and source.sense == OTHER and not (source.card or place) and self.subject.rival:
            return Step.of(view, self.subject.rival)
        cards = self._fitting(source or previous)
        target, origin = self._destination(cards, source, place, phrase.origin)
        unnamed = not (source or previous or self.context.last or self.subject.index is None)
        if isinstance(target, tuple) and not source and (unnamed or not cards):
            cards = tuple(child for each in target for child in CHILDREN[each])  # "cover the 3"
        elif (source is None or source.sense == PRONOUN) and not (self.context.last and cards):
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

    def _destination(
        self, cards: Cards, source: Token | None, place: Token | None, origin: Token | None
    ) -> tuple[Target | None, Token | None]:
        """Where ``cards`` are to go, and where they were said to lie."""
        if place and place.sense == OTHER and not (place.card or self.place):
            place = None  # "from one column to another"
        in_column = origin is not None and origin.sense == COLUMN
        if in_column and not place and set(cards).isdisjoint(self._fitting(origin)):
            place, origin = origin, None  # "put the king in column 3"
        if place is None and self.says("there"):
            spots = (t for t in self.tokens if t.sense in (COLUMN, "space"))
            place = next((token for token in spots if token not in (source, origin)), None)
        if place and place.sense == OTHER and place.card and not self.context.last:
            # "The other 9" is not one that the card lies on.
            runs = (pair for column in self.view.columns for pair in pairwise(column.face_up))
            under = [below for below, card in runs if card in cards]
            others = tuple(card for card in self._fitting(place) if card not in under)
            if under and others and place.card.rank:
                return others, origin
        if place and place.card and not place.card.rank and cards and cards[0].rank < KING:
            place = place._replace(
                card=place.card._replace(rank=cards[0].rank + 1)
            )  # "the red one"
        return self._target(place), origin

    def _score(
        self, view: View, card: Card, to: Target | None, source: Token | None, origin: Token | None
    ) -> tuple[int, ...]:
        """How likely it is that this card, going there, was meant. The first part counts most."""
        there, on_show, spoken, *seen = self._salience(view, card, source, origin)
        step, onto = Step((card,), to), to[0] if isinstance(to, tuple) else None
        whole_column = source is not None and source.sense == COLUMN
        # A king that heads its column has nowhere better to go, so another king is meant.
        for_space = to is Zone.SPACE or isinstance(to, int) or not (to or self.context.last)
        return (
            there,
            for_space and bool(source and source.card) and _waits_for_space(view, card),
            bool(step.moves(view)) and not (whole_column and to is None),
            whole_column and any(column.face_up[:1] == (card,) for column in view.columns),
            on_show + bool(view.column_of(onto)),
            bool(step.lines(view)),
            onto is not None and card.fits_on(onto),
            spoken,
            onto is not None and any(column.last == onto for column in view.columns),
            *seen,
        )


def _waits_for_space(view: View, card: Card) -> bool:
    column = view.column_of(card)
    waits = column.face_down if column else card in view.turned + view.draw_pile
    return card.rank == KING and bool(waits)


def _with_previous(phrases: list[MovePhrase]) -> list[tuple[MovePhrase, Token | None]]:
    """Each phrase, with the card named before it, which is what an "it" in it means."""
    paired: list[tuple[MovePhrase, Token | None]] = []
    previous = None
    for phrase in phrases:
        paired.append((phrase, previous))
        if phrase.source and phrase.source.card:
            previous = phrase.source
    return paired
