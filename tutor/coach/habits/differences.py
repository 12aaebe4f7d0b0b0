"""The difference between two plans that a count sees, as a reason."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import has_place
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans, Start
from tutor.coach.habits.reasons import Named
from tutor.engine.cardsets import cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, View
from tutor.rules.cards import KING, PARENTS, join_words
from tutor.system.lazy import lazy
from tutor.words.grammar import sentence
from tutor.words.kinds import kind
from tutor.words.lines import Leg

#: A plan weighs at most this much less than the best, and half of it at a gap of so many points.
_MOST_BEHIND, _HALFWAY = 2, 40
#: Nobody can check a lead of one in a longer tally of what could move soon.
_MOST_COUNTED = 3
_WAIT = "That is only a reason to wait"


@dataclass(frozen=True)
class Difference(Named):
    """What parts two plans: one count, its number for each, and the cards behind them."""

    better: Plan
    worse: Plan
    count: Count = field(repr=False)
    told: Told
    weight = 1

    @property
    def habit(self) -> str:  # type: ignore[override]
        return self.count.habit

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(filter(None, (*self.told.victims, self.told.culprit)))

    @property
    def numbers(self) -> tuple[int, int]:
        """The count for the better plan, and for the worse."""
        return self.count.tally(self.better.outcome), self.count.tally(self.worse.outcome)

    @property
    def points(self) -> int:
        """How far this count puts the better plan ahead. It may be 0, or less."""
        draw = self.better.view.rules.draw
        return self.count.points(self.better.outcome, draw) - self.count.points(
            self.worse.outcome, draw
        )

    @property
    def gain(self) -> str:
        """What the better plan does, with nothing held against the other."""
        return sentence(f"{self._subject(self.better, self.worse)} {self.told.gain}")

    @property
    def loss(self) -> str:
        """What the worse plan does. It does not give the better one away."""
        name, culprit = name_of(self.worse, self.better), self.told.culprit
        subject = f"the {culprit.name}" if culprit else self._subject(self.worse, self.better)
        # A draw is told with the first card that it is for.
        first = self.worse.essential[0].card if self.worse.legs else None
        later = (culprit or name.card) not in (None, first) and not subject.startswith("the plan")
        when = self._making_the_place or ("further on, " if later else "")
        return sentence(f"{when}{subject} {self.told.loss}")

    @property
    def _making_the_place(self) -> str:
        """The earlier step of the worse plan that puts down the place which is then taken."""
        legs = {leg.card: leg for leg in self.worse.essential if leg.move.column}
        onto = legs[self.told.culprit].onto if self.told.culprit in legs else None
        if onto is None or onto not in legs or self.worse.view.column_of(onto):
            return ""
        return f"once the {onto.name} has gone {legs[onto].place}, "

    @property
    def can_wait(self) -> Card | None:
        """The card that is blamed, if the better plan plays it later or leaves it playable."""
        card = self.told.culprit or name_of(self.worse, self.better).card
        return card if self.better.puts_off(card, self.worse) else None

    def holds_between(self, better: Plan, worse: Plan) -> bool:
        """Whether the same count, by one of the same cards, parts these two as well."""
        if self.count.of_order:
            return True
        told, victims = self.count.tell(better, worse), set(self.told.victims)
        return told is not None and not (victims and victims.isdisjoint(told.victims))

    @property
    def is_only_put_off(self) -> bool:
        """Whether the better plan may well be followed by the very loss that it avoids."""
        if self.told.culprit and self.can_wait:
            return True
        if self.count.of_order or not self.better.leaves_open(self.worse):
            return False
        both = self.better.then(self.worse)
        either_order = self.worse.leaves_open(self.better)
        return either_order or both is None or not self.holds_between(both, self.worse)

    def _subject(self, plan: Plan, other: Plan) -> str:
        """What several moves do between them is not put down to one of them."""
        name = name_of(plan, other)
        from_pile = {leg.card for leg in plan.essential if leg.card == leg.view.top}
        shifts = self.count.habit == HabitKey.THREE and from_pile - {name.card}
        digs = self.count.of_order and plan.legs and name.card == plan.legs[-1].card
        shared = shifts or (len(plan.essential) > 2 and not digs)
        return f"the plan {name.with_it}" if name.card and shared else name.doing

    @property
    def tally(self) -> str:
        if not self.is_tallied:
            return ""
        one, other = self._counted(self.better, self.worse), self._counted(self.worse, self.better)
        return f"{self.count.label}: {one}, {other}."

    @property
    def is_tallied(self) -> bool:
        """Whether its numbers favour the better plan, and a person could tell them apart."""
        fewer, more = sorted(self.numbers)
        too_fine = self.habit == HabitKey.NEXT and more - fewer == 1 and more > _MOST_COUNTED
        return self.points > 0 and not too_fine

    def _counted(self, plan: Plan, other: Plan) -> str:
        """One side of a tally. Twins are named, unless the only one has been named already."""
        words = f"{self.count.tally(plan.outcome)} {name_of(plan, other).with_it}"
        if self.habit != HabitKey.TWIN or sum(self.numbers) == 1:
            return words
        twins = [needy(plan.view, card) for card in cards_in(self.count.of(plan.outcome))]
        return f"{words} ({join_words(twins)})" if twins else words

    @property
    def text(self) -> str:
        needs_gain = not self.tally or self.count.habit == HabitKey.THREE
        said = self.loss, self.gain if needs_gain else "", self.tally, self._later
        return " ".join(filter(None, said))

    @property
    def _later(self) -> str:
        """That the loss is no reason never to make the move, where it may well follow."""
        better, card = self.better, self.can_wait
        if better.leaves_open(self.worse):
            return f"{_WAIT}: that plan can follow, if the card turned offers nothing better."
        if card is None:
            culprit, moved = self.told.culprit, [leg.card for leg in better.essential]
            if culprit and culprit not in moved and better.has_way(culprit):
                return f"{_WAIT}: the {culprit.name} can still move somewhere, a few moves on."
            return ""
        if not better.turns or any(leg.card == card for leg in better.essential):
            return f"That move of the {card.name} can still come later."
        if self.told.culprit:
            return f"{_WAIT}: the {card.name} can follow once a new card is seen."
        return f"The {card.name} itself can still be played later."


def advantages(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Iterator[Difference]:
    """What the end of ``better`` has over that of ``worse``, what weighs most first.

    A count with no tally is left out if it has as much to say for ``worse``.
    """
    draw = better.view.rules.draw

    def lead(count: Count) -> int:
        return count.points(better.outcome, draw) - count.points(worse.outcome, draw)

    for count in sorted(counts, key=lead, reverse=True):
        told = count.tell(better, worse)
        found = Difference(better, worse, count, told) if told else None
        if found and (found.is_tallied or not count.tell(worse, better)):
            yield found


def differences(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Iterator[Difference]:
    """The advantages that ``worse`` cannot make up for by going on with the better plan."""
    both = worse.then(better)
    for found in advantages(counts, better, worse):
        if both is None or found.holds_between(better, both):
            yield found


def deciding(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Difference | None:
    """The count that does most to put ``better`` ahead, if any does."""
    found = next(differences(counts, better, worse), None)
    return found if found and found.points > 0 else None


def preference(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Difference | None:
    """The simplest thing that the habits like in ``better``: the first count if it will do.

    It is told with no tally and no price, so it must hold of ``better`` alone, and go on holding.
    """
    for found in chain(*(differences(some, better, worse) for some in (counts[:1], counts[1:]))):
        if not found.is_tallied or found.count.tell(worse, better):
            continue
        if not found.is_only_put_off:
            return found
        if told := _looks_first(found):
            return replace(found, told=told)
    return None


def _looks_first(found: Difference) -> Told | None:
    """A place that is to be taken in any case is worth keeping until one more card is seen."""
    better, culprit = found.better, found.told.culprit
    if not (culprit and better.turns and found.told.victims == (culprit.twin,)):
        return None
    unseen = culprit.twin in better.view.unknown_cards()
    kept = has_place(better.end, culprit.twin) and not has_place(found.worse.end, culprit.twin)
    if culprit.rank == KING or not (unseen and kept):
        return None
    free = f"keeps a {kind(PARENTS[culprit][0])} free until the next card is seen"
    return found.told._replace(gain=f"{free}, in case it is the unseen {culprit.twin.name}")


@dataclass(frozen=True)
class Outdone(Named):
    """The move begins a plan, but the counts put another first."""

    plans: Plans = field(compare=False, repr=False)
    start: Start | Plan
    gap: int

    @property
    def weight(self) -> float:  # type: ignore[override]
        return -_MOST_BEHIND * self.gap / (self.gap + _HALFWAY)

    @lazy
    def difference(self) -> Difference | None:
        plan = self.start if isinstance(self.start, Plan) else self.start.plan
        best = self.plans.best
        return preference(self.plans.counts, best.plan, plan) if best else None

    @property
    def habit(self) -> str:  # type: ignore[override]
        return self.difference.habit if self.difference else ""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.difference.cards if self.difference else ()

    @property
    def text(self) -> str:
        if (found := self.difference) is None:
            return "The habits rank another plan a little higher."
        first = name_of(found.better, found.worse).short
        if found.better.leaves_open(found.worse):
            return f"It can wait, as the habits start with {first}: that {found.told.gain}."
        return f"The habits prefer {first}: that {found.told.gain}."


def shut_out(cards_of: Callable[[Outcome], int], better: Plan, worse: Plan) -> list[Card]:
    """The cards that a count holds against ``worse``, and that ``better`` really leaves a way.

    Those that are seen come first. Where two cards want one place, each would shut the other
    out, and that parts nothing.
    """
    mine, theirs = cards_of(better.outcome), cards_of(worse.outcome)
    swapped = mine & worse.outcome.placed and theirs & better.outcome.placed
    cards = cards_in(theirs & ~mine & ~swapped)
    return sorted(filter(better.has_way, cards), key=lambda card: not worse.view.column_of(card))


def needy(view: View, card: Card) -> str:
    """A card that wants a place, with where it is."""
    if column := view.column_of(card):
        return f"column {column.number}'s {card.name}"
    unseen = card in view.unknown_cards()
    return f"the unseen {card.name}" if unseen else f"the {card.name} in the pile"


@dataclass(frozen=True)
class Name:
    """A plan by what sets it apart: ``playing the 9♣``, ``with the 9♣``, ``the 9♣``."""

    doing: str
    with_it: str
    short: str
    #: The card of its own that it is named after.
    card: Card | None = None


def name_of(plan: Plan, other: Plan) -> Name:
    """What to call ``plan`` beside ``other``: after its first card move that the other lacks."""
    if not plan.legs or (plan.move.is_draw and not plan.turns and not other.move.is_draw):
        return Name("drawing", "if you draw", "drawing")
    theirs = {leg.what: leg for leg in other.essential}
    own = [leg for leg in plan.essential if leg.what not in theirs]
    moved = [leg for leg in plan.essential if leg not in own and leg.onto != theirs[leg.what].onto]
    if not own and len(theirs) > len(plan.essential):
        return _name_of_shorter(plan, other)
    if not own and not moved:
        first = "drawing first" if plan.move.is_draw else f"{_name_by(plan.legs[0]).doing} first"
        return Name(first, first, first)
    leg = (own or moved)[0]
    if leg.move.column and (not own or (leg.card, True) in theirs):
        placed = f"the {leg.card.name} {leg.place.replace('onto', 'on').replace('into', 'in')}"
        return Name(f"putting {placed}", f"with {placed}", f"putting {placed}", leg.card)
    return _name_by(leg)


def _name_by(leg: Leg) -> Name:
    name = f"the {leg.card.name}"
    if leg.move.is_home:
        return Name(f"sending {name} home", f"with {name} home", f"sending {name} home", leg.card)
    return Name(f"playing {name}", f"with {name}", name, leg.card)


def _name_of_shorter(plan: Plan, other: Plan) -> Name:
    """The name of a plan that only leaves out some of the other's moves."""
    mine = {leg.what for leg in plan.essential}
    skipped = next(leg.card for leg in other.essential if leg.what not in mine)
    words = f"the plan without the {skipped.name}"
    if skipped == other.move.card and not plan.move.is_draw:
        words = f"{_name_by(plan.essential[0]).doing} at once"
    elif skipped == other.move.card == plan.view.top:
        words = f"drawing past the {skipped.name}"
    return Name(words, f"without the {skipped.name}", words)
