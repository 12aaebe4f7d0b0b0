"""A plan in ordinary moves: which of them its goal needs, and what it comes to."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import takewhile

from tutor.coach.habits.detectors import has_unseen
from tutor.engine.cardsets import BIT
from tutor.engine.plans.outcomes import Outcome, outcome_between
from tutor.rules import Card, Move, View
from tutor.rules.reach import Line
from tutor.system.lazy import lazy
from tutor.words.lines import Leg, legs, played
from tutor.words.needs import line_of, needed, replay, replayed


@dataclass(frozen=True)
class Plan:
    """A line of moves from ``view``, draws included. Most end by turning a hidden card."""

    view: View = field(repr=False)
    line: Line

    @property
    def move(self) -> Move:
        return self.line[0]

    @lazy
    def legs(self) -> list[Leg]:
        return list(legs(self.view, self.line))

    @lazy
    def needed(self) -> list[Leg]:
        """The card moves without which the last could not be made, and that one."""
        return needed(self.view, self.legs)

    @lazy
    def essential(self) -> list[Leg]:
        """The card moves that it is judged by.

        In draw 1 with unlimited trips, that leaves out those that are only made in passing.
        """
        if not self.view.rules.open_pile or not self.turns:
            return self.legs
        kept = [leg for leg in self.legs if leg in self.needed or leg.view is self.view]
        return replayed(self.view, kept) or self.legs

    @property
    def needs_first(self) -> bool:
        """Whether the goal needs the first card move."""
        first = self.essential[0] if self.legs else None
        if first is None or (self.move.is_draw and not first.draws):
            return False
        return first.what == self.needed[0].what

    @property
    def turns(self) -> int | None:
        """The column in which it turns a hidden card."""
        return self.legs[-1].turns if self.legs else None

    @lazy
    def end(self) -> View:
        """The table after its last card move. A draw alone counts only if it gives something up."""
        if self.legs:
            return self.essential[-1].view.after(self.essential[-1].move)
        free = self.view.rules.trips is None and has_unseen(self.view)
        return self.view if free else played(self.view, self.line)

    @lazy
    def outcome(self) -> Outcome:
        length = sum(leg.draws + bool(leg.move.column) for leg in self.essential)
        return outcome_between(self.view, self.end)._replace(length=length)

    def leaves_open(self, other: Plan) -> bool:
        """Whether ``other`` can still turn its card after this plan has turned another."""
        if not (self.turns and other.turns) or self.turns == other.turns:
            return False
        made = {leg.what for leg in self.essential}
        rest = [leg for leg in other.needed if leg.what not in made]
        return replayed(self.end, rest) is not None

    def then(self, other: Plan) -> Plan | None:
        """This plan, followed by as much of ``other`` as it leaves open. None if nothing is."""
        made = {leg.what for leg in self.essential}
        rest = [leg for leg in other.essential if leg.what not in made]
        more = line_of(replay(self.end, rest)) if self.turns else ()
        return _Joined(self.view, line_of(self.essential) + more) if more else None

    def shares_with(self, other: Plan) -> list[Leg]:
        """Its first card moves, as far as ``other`` makes them too. Empty if they share all."""
        mine, theirs = ({leg.what for leg in plan.essential} for plan in (self, other))
        if mine == theirs:
            return []
        return list(takewhile(lambda leg: leg.what in theirs, self.essential))

    def puts_off(self, card: Card | None, other: Plan) -> bool:
        """Whether the move of ``card`` in ``other`` comes later in this plan, or can follow it."""
        leg = next((leg for leg in other.essential if leg.card == card), None)
        made = [each.what for each in self.essential]
        if leg is None or (leg.what in made[:1] and not self.move.is_draw):
            return False
        return leg.what in made or replayed(self.end, [leg]) is not None

    def has_way(self, card: Card) -> bool:
        """Whether ``card`` is moved by this plan, or can be moved soon after it."""
        outcome, bit = self.outcome, 1 << BIT[card]
        if outcome.unseen & bit:
            return bool(outcome.movable_soon & bit)
        return bool(outcome.moved_soon & bit) or any(leg.card == card for leg in self.essential)


class _Joined(Plan):
    """Two plans end to end, of which every move counts."""

    @property
    def essential(self) -> list[Leg]:
        return self.legs
