"""A count is something that a person can tally at the end of a plan. Counts rank the plans."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card


class Told(NamedTuple):
    """How two plans differ by one count, in words that can each stand without the other plan."""

    #: What the better plan does, to follow its name: ``keeps a black 9 free for the 8♥``.
    gain: str
    #: What the worse plan does, to follow ``culprit`` or else its name.
    loss: str
    #: The cards that lose by it, and the card whose move is to blame.
    victims: tuple[Card, ...] = ()
    culprit: Card | None = None


@dataclass(frozen=True, eq=False)
class Count:
    habit: HabitKey
    #: What is counted, as the heading of a tally.
    label: str
    #: The set of cards that is counted, or with ``size=int`` the number itself.
    of: Callable[[Outcome], int]
    #: What each one adds to a plan's score, in draw 1 and in draw 3. ``tools.fit_habits`` fits it.
    weights: tuple[int, int]
    #: The difference between a better and a worse plan. None unless it is a real one.
    tell: Callable[[Plan, Plan], Told | None]
    size: Callable[[int], int] = int.bit_count
    #: Whether it is about which card turns first, which parts even two plans that are both played.
    of_order: bool = False

    def tally(self, outcome: Outcome) -> int:
        return self.size(self.of(outcome))

    def points(self, outcome: Outcome, draw: int) -> int:
        weight = self.weights[draw == 3]
        return weight and weight * self.size(self.of(outcome))


def score(counts: Iterable[Count], outcome: Outcome, draw: int) -> int:
    three = draw == 3
    return sum([c.weights[three] * c.size(c.of(outcome)) for c in counts if c.weights[three]])


def moves_taken(plan: Outcome) -> int:
    """Of two plans that are much alike, take the quicker."""
    return plan.length
