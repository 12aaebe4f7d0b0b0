"""The difference between two plans that a count sees, as a reason."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans, Start
from tutor.coach.habits.reasons import Named
from tutor.engine.cardsets import cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, View
from tutor.system.lazy import lazy
from tutor.words.grammar import sentence

#: A plan weighs at most this much less than the best, and half of it at a gap of so many points.
_MOST_BEHIND, _HALFWAY = 2, 40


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
        return sentence(f"{name_of(self.better, self.worse).doing} {self.told.gain}")

    @property
    def loss(self) -> str:
        """What the worse plan does. It does not give the better one away."""
        culprit = self.told.culprit
        if culprit is None:
            return sentence(f"{name_of(self.worse, self.better).doing} {self.told.loss}")
        first = culprit == self.worse.move.card
        return f"{'The' if first else 'On the way, the'} {culprit.name} {self.told.loss}."

    @property
    def tally(self) -> str:
        """Both numbers, where they favour the better plan."""
        if self.points <= 0:
            return ""
        one, other = name_of(self.better, self.worse), name_of(self.worse, self.better)
        mine, theirs = self.numbers
        return f"{self.count.label}: {mine} {one.with_it}, {theirs} {other.with_it}."

    @property
    def text(self) -> str:
        needs_gain = not self.tally or self.count.habit == HabitKey.THREE
        return " ".join(filter(None, (self.loss, self.gain if needs_gain else "", self.tally)))


def differences(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Iterator[Difference]:
    """Each real thing that ``better`` has over ``worse``, those that weigh most first."""
    draw = better.view.rules.draw

    def lead(count: Count) -> int:
        return count.points(better.outcome, draw) - count.points(worse.outcome, draw)

    for count in sorted(counts, key=lead, reverse=True):
        if told := count.tell(better, worse):
            yield Difference(better, worse, count, told)


def deciding(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Difference | None:
    """The count that does most to put ``better`` ahead, if any does."""
    found = next(differences(counts, better, worse), None)
    return found if found and found.points > 0 else None


def preference(counts: tuple[Count, ...], better: Plan, worse: Plan) -> Difference | None:
    """The simplest thing that the habits like in ``better``: the first count if it will do."""
    return deciding(counts[:1], better, worse) or deciding(counts, better, worse)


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
        return deciding(self.plans.counts, best.plan, plan) if best else None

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
        if found.better.leaves_open(found.worse):
            first = name_of(found.better, found.worse).short
            return f"It can wait. Starting with {first} {found.told.gain}."
        return found.loss


def shut_out(cards_of: Callable[[Outcome], int], better: Plan, worse: Plan) -> list[Card]:
    """The cards that a count holds against ``worse``, and that ``better`` really leaves a way.

    Those that are seen come first.
    """
    cards = cards_in(cards_of(worse.outcome) & ~cards_of(better.outcome))
    return sorted(filter(better.has_way, cards), key=lambda card: not worse.view.column_of(card))


def needy(view: View, card: Card) -> str:
    """A card that wants a place, with where it is."""
    if column := view.column_of(card):
        return f"the {card.name} in column {column.number}"
    unseen = card in view.unknown_cards()
    return f"the unseen {card.name}" if unseen else f"the {card.name} in the pile"


@dataclass(frozen=True)
class Name:
    """A plan by what sets it apart: ``playing the 9♣``, ``with the 9♣``, ``the 9♣``."""

    doing: str
    with_it: str
    short: str


def name_of(plan: Plan, other: Plan) -> Name:
    if not plan.legs or (plan.move.is_draw and not plan.turns and not other.move.is_draw):
        return Name("drawing", "if you draw", "drawing")
    theirs = {leg.what for leg in other.essential}
    own = [leg for leg in plan.essential if leg.what not in theirs]
    mine = {leg.card for leg in plan.essential}
    if not own and (skipped := [leg.card for leg in other.essential if leg.card not in mine]):
        without = f"without the {skipped[0].name}"
        return Name(f"the plan {without}", without, f"the plan {without}")
    if not own and plan.move.is_draw:
        return Name("drawing first", "if you draw first", "drawing first")
    leg = (own or plan.essential)[0]
    name = f"the {leg.card.name}"
    if leg.move.is_home and own:
        return Name(f"sending {name} home", f"with {name} home", f"{name} home")
    elsewhere = (each.card == leg.card and each.onto != leg.onto for each in other.essential)
    if any(elsewhere) or (own and (leg.card, True) in theirs):
        placed = f"{name} {leg.place.replace('onto', 'on').replace('into', 'in')}"
        return Name(f"putting {placed}", f"with {placed}", placed)
    if own and theirs and theirs < {each.what for each in plan.essential} and plan.move.is_draw:
        return Name(f"the plan with {name}", f"with {name}", f"the plan with {name}")
    if not own:
        return Name(f"playing {name} first", f"with {name} first", f"{name} first")
    return Name(f"playing {name}", f"with {name}", name)
