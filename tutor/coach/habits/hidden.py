"""Habit 1: turn hidden cards first."""

from __future__ import annotations

from dataclasses import dataclass, field

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import column_turned_by, has_place, has_unseen, is_free_for_home
from tutor.coach.habits.differences import Outdone, advantages
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans, Start, plans_of
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.engine.cardsets import BIT, card_set, cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import KING, PARENTS, join_words, name_cards
from tutor.system.lazy import lazy
from tutor.words.grammar import count
from tutor.words.kinds import kind
from tutor.words.needs import line_of, replay

#: What the best plan weighs, if it turns a card at once and if not.
AT_ONCE, PREPARED = 6, 4
#: More kinds of card than this are too many to look out for.
_MOST_WANTED = 3


def hidden_in_the_column(plan: Outcome) -> int:
    """Dig where most cards are hidden."""
    return plan.depth


def pile_cards_spent(plan: Outcome) -> int:
    """A card that you put down uses up a place. In the pile it is in nobody's way."""
    return plan.spent


def dig(plans: Plans, move: Move) -> Reason | list[Reason] | None:
    """Make the move that turns a hidden card, or begins a plan to. Let other pile cards go by."""
    view = plans.view
    column = column_turned_by(view, move)
    if move.card and move.is_home and is_free_for_home(view, move.card):
        return TurnsHiddenCard(plans, column, AT_ONCE + column.hidden / 10) if column else None
    start, best = plans.begun_by(move), plans.best
    weight = AT_ONCE if best is None or column_turned_by(view, best.move) else PREPARED
    if column and not start:
        # The search leaves out a turn that only adds to another what could as well come later.
        behind = [Outdone(plans, Plan(view, (move,)), gap=1)] if best else []
        return [TurnsHiddenCard(plans, column, weight), *behind]
    if start:
        gap = best.score - start.score if best else 0
        behind = [Outdone(plans, start, gap)] if gap > 0 else []
        if column:
            return [TurnsHiddenCard(plans, column, weight), *behind]
        return [BeginsPlan(start, plans.counts, weight), *behind]
    if move.is_draw and has_unseen(view):
        return LooksInPile(view)
    # In draw 3 the plans leave the pile alone until it has been seen, so they cannot tell.
    planned = view.rules.draw == 1 or view.rules.trips or not has_unseen(view)
    if planned and move.card and move.card == view.top and move.column:
        return (KingCanWait if move.card.rank == KING else CanWait)(move.card, view.rules.open_pile)
    return None


@dataclass(frozen=True)
class TurnsHiddenCard(Named):
    plans: Plans = field(compare=False, repr=False)
    column: Column
    weight: float
    habit = HabitKey.HIDDEN
    enough = True

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.column.face_up[:1]

    @property
    def text(self) -> str:
        hidden = self.column.hidden
        turns = f"Turns {'the last' if hidden == 1 else 'a'} hidden card in column"
        view = self.plans.view
        turned = (column_turned_by(view, move) for move in view.legal_moves())
        rivals = [other.hidden for other in turned if other and other != self.column]
        if rivals and hidden > max(rivals) and hidden >= self.plans.deepest:
            return f"{turns} {self.column.number}, the deepest you can reach."
        return f"{turns} {self.column.number}."


@dataclass(frozen=True)
class BeginsPlan(Prepares):
    source: Start | Plan
    counts: tuple[Count, ...] = field(compare=False, repr=False)
    weight: float
    habit = HabitKey.HIDDEN

    @lazy
    def plan(self) -> Plan:  # type: ignore[override]
        return self.source if isinstance(self.source, Plan) else self.source.plan

    @property
    def aim(self) -> str:
        plan = self.plan
        if plan.turns:
            return self._as_one_way(super().aim)
        if plan.view.rules.trips is not None:
            use = f"Trips are limited, so play the {plan.legs[-1].card.name} while you can."
        else:
            use = "No card is hidden now, so it is time to clear the pile."
        return f"{use} {super().aim}".strip()

    @property
    def short_aim(self) -> str:
        return self._as_one_way(super().short_aim)

    def _as_one_way(self, aim: str) -> str:
        """A card is not simply said to be needed if some plan reaches the same goal without it."""
        if "To dig" not in aim:
            return aim
        *steps, goal = (leg.card for leg in self.plan.needed)
        others = plans_of(self.plan.view, self.counts).ranked
        for _, other in others:
            start, end = other.start.state, other.end
            moved = (start.pile ^ end.pile) | (start.bases ^ end.bases) | (start.home ^ end.home)
            if end.left == BIT[goal] and card_set(steps) & (start.pile | start.bases) & ~moved:
                return aim.replace("To dig", "As one way to dig")
        return aim

    @property
    def short_aside(self) -> str:
        first = self.plan.essential[0]
        if all(leg.card != first.card for leg in self.plan.needed):
            return f"The goal does not need the {first.card.name}."
        return "The goal does not need the draw." if self._draws_for_nothing else ""

    @property
    def _draws_for_nothing(self) -> bool:
        return self.plan.move.is_draw and not self.plan.legs[0].draws

    @lazy
    def aside(self) -> str:
        """What the first card move is for, where the goal could do without it."""
        plan, view = self.plan, self.plan.view
        if not (extra := self.short_aside.removesuffix(".")) or self._draws_for_nothing:
            return self.short_aside
        rest = plan.essential[1:]
        without = list(replay(view, rest))
        if len(without) < len(rest):
            return f"{extra}, but it lets you play the {rest[len(without)].card.name} on the way."
        found = next(advantages(self.counts, plan, Plan(view, line_of(without))), None)
        if found is None:
            return f"{extra}, which is only played on the way."
        return f"{extra}, but playing it {found.told.gain}."

    def bears_out(self, warning: Reason) -> bool:
        """Whether a warning about the move still holds at the end of this plan."""
        end = self.plan.end
        return all(card.rank > end.home[card.suit] + 1 for card in warning.cards[1:])


@dataclass(frozen=True)
class LooksInPile(Named):
    view: View
    habit = HabitKey.HIDDEN
    weight = 2

    @property
    def text(self) -> str:
        view = self.view
        if wanted := _wanted(view) if view.rules.draw == 1 or view.rules.trips else []:
            kinds = join_words((f"a {kind(card)}" for card in wanted), "or")
            return f"Look for {kinds}: it would let a hidden card turn."
        unseen = (view.turned + view.draw_pile).count(None)
        return f"The pile holds {count(unseen, 'card')} that you have not seen."


def _wanted(view: View) -> list[Card]:
    """An unseen card of each kind that has a place, and would give one to a run that needs it."""
    unseen = set(view.unknown_cards())
    wanted: dict[tuple[Card, ...], Card] = {}
    for column in sorted(view.columns, key=lambda column: -column.hidden):
        if column.hidden and column.face_up and not has_place(view, column.face_up[0]):
            parents = PARENTS[column.face_up[0]]
            # To look for a card like the one that shows would make no sense.
            if view.top not in parents and any(has_place(view, c) for c in unseen & {*parents}):
                wanted[parents] = parents[0]
    return list(wanted.values())[:_MOST_WANTED]


@dataclass(frozen=True)
class CanWait(Named):
    card: Card
    comes_round: bool
    habit = HabitKey.HIDDEN
    weight = -2
    idle = True
    mistake = Mistake.FITTING

    @property
    def text(self) -> str:
        idle = f"The {self.card.name} fits, but the habits see no use for it yet."
        return f"{idle} Left in the pile, it comes round again." if self.comes_round else idle


class KingCanWait(CanWait):
    habit = HabitKey.EMPTY


def _deeper(better: Plan, worse: Plan) -> Told | None:
    if not worse.turns or better.outcome.depth <= worse.outcome.depth:
        return None
    goal = better.legs[-1].card
    rivals = len(better.legs) == len(worse.legs) == 1 and better.legs[0].onto == worse.legs[0].onto
    shut_out = rivals and better.move.column and not has_place(worse.end, goal)
    also = f" and its {goal.name} wants the same place" if shut_out and worse.move.column else ""
    return Told(
        f"digs deeper, with {better.outcome.depth} hidden cards against {worse.outcome.depth}",
        f"digs in column {worse.turns}, though column {better.turns} hides more{also}",
        (goal,),
    )


def _thriftier(better: Plan, worse: Plan) -> Told | None:
    spent = better.outcome.spent
    extra = [c for c in cards_in(worse.outcome.spent & ~spent) if not worse.view.is_home(c)]
    if not extra or spent.bit_count() >= worse.outcome.spent.bit_count():
        return None
    each = "it" if len(extra) == 1 else "each"
    return Told(
        "puts fewer pile cards down" if spent else "puts no pile card down",
        f"puts {name_cards(extra)} down from the pile, and {each} uses up a place",
        tuple(extra),
    )


turn_hidden_cards_first = CourseHabit(
    HabitKey.HIDDEN,
    "Turn a hidden card whenever you can, from the column that hides the most. Play a pile card "
    "for what it prepares, and not just because it fits.",
    dig,
    (
        Count(
            HabitKey.HIDDEN,
            "Cards hidden there",
            hidden_in_the_column,
            (20, 17),
            _deeper,
            int,
            of_order=True,
        ),
        Count(HabitKey.HIDDEN, "Pile cards put down", pile_cards_spent, (-1, -1), _thriftier),
    ),
)
