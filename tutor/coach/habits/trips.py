"""Habit 8: see the pile before you pay for a turn, and shorten it where that is free."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.counts import Count, Told, moves_taken
from tutor.coach.habits.detectors import has_place, has_unseen, in_pile, is_as_good_as_won
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans, Start
from tutor.coach.habits.reasons import Named, Reason
from tutor.coach.habits.twin import twins_shut_out
from tutor.engine.cardsets import cards_in
from tutor.engine.plans.outcomes import Outcome, outcomes
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import KING, SUITS, name_cards
from tutor.system.lazy import lazy
from tutor.words.grammar import count
from tutor.words.needs import line_of, replayed

#: A card this near its turn to go home is not covered merely to shorten the pile.
_NEAR_HOME = 3


def price_of(plan: Outcome) -> int:
    """A twin shut out or a column emptied costs 1, and a card sent home too soon 2."""
    return (twins_shut_out(plan) | plan.emptying).bit_count() + 2 * plan.rushed.bit_count()


def is_dear(plan: Outcome) -> bool:
    """Whether a plan costs more than half as much as its column hides."""
    return 2 * price_of(plan) > plan.depth


def look_then_shorten(plans: Plans, move: Move) -> Reason | None:
    """Put off a dear plan until you have seen the pile. Put down a card that is in nobody's way."""
    view = plans.view
    if view.rules.trips is not None:
        return None
    if move.is_draw and has_unseen(view) and (best := plans.best):
        (outcome,) = outcomes(best.packed.start, [best.packed.end])
        return LooksFirst(best, outcome) if is_dear(outcome) else None
    if view.rules.draw == 1 and move.card and move.card == view.top and move.column:
        return ShortensPile(view, move) if _is_in_nobodys_way(plans, move, move.card) else None
    return None


def _is_in_nobodys_way(plans: Plans, move: Move, card: Card) -> bool:
    view = plans.view
    if is_as_good_as_won(view):
        return card.rank > view.home[card.suit] + 2
    best = plans.best
    if not (best.move.is_draw if best else has_unseen(view)):
        return False
    onto = view.columns[move.column - 1].last if move.column else None
    if onto and onto.rank - view.home[onto.suit] <= _NEAR_HOME:
        return False
    places = sum(each.card == card and bool(each.column) for each in view.legal_moves())
    if places <= _waiting_rivals(view, card) or plans.begun_by(move):
        return False
    return best is None or bool(replayed(view.after(move), best.plan.legs))


def _waiting_rivals(view: View, card: Card) -> int:
    """How many cards that fit where ``card`` does are unseen, or have yet to get off a column."""
    if card.rank == KING:
        rivals = {Card(KING, suit) for suit in SUITS}
        columns = [column for column in view.columns if column.hidden]
    else:
        rivals, columns = {card.twin}, list(view.columns)
    firsts = (first for column in columns for first in column.face_up[:1])
    return len(rivals.intersection([*view.unknown_cards(), *firsts]))


@dataclass(frozen=True)
class LooksFirst(Named):
    start: Start
    outcome: Outcome
    habit = HabitKey.TRIPS
    weight = 5
    enough = True
    idea = "There is a way to a hidden card, but it has a price."

    @lazy
    def _plan(self) -> Plan:
        return self.start.plan

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self._plan.legs[-1].card,)

    @property
    def text(self) -> str:
        outcome, plan = self.outcome, self._plan
        if rushed := cards_in(outcome.rushed):
            price = f"send the {rushed[-1].name} home before it is safe"
        elif twins := cards_in(twins_shut_out(outcome)):
            price = f"take the last free place from {name_cards(twins[:2])}"
        else:
            price = "use up a place to empty a column"
        return (
            f"To dig in column {plan.turns}, which hides {count(outcome.depth, 'card')}, you would "
            f"{price}. That can wait, so see the pile first: it may have a cheaper way."
        )


@dataclass(frozen=True)
class ShortensPile(Named):
    view: View
    move: Move
    habit = HabitKey.TRIPS
    weight = 5
    enough = excuses = True
    idea = "Playing a pile card would shorten later trips."

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(filter(None, [self.move.card]))

    @property
    def text(self) -> str:
        view, (card,) = self.view, self.cards
        gone = card.rank < KING and view.is_home(card.twin)
        if not view.hidden:
            because = "with no card hidden it can do no harm"
        elif gone or not has_place(view.after(self.move), card.twin):
            because = "no column card, seen or hidden, is waiting for its place"
        elif card.rank == KING:
            because = "still leaves a space for each king that lies hidden or on hidden cards"
        else:
            because = f"still leaves a place for the {card.twin.name}"
        return f"Playing the {card.name} shortens later trips, and {because}."


def _quicker(better: Plan, worse: Plan) -> Told | None:
    if better.outcome.length >= worse.outcome.length or not (better.turns and worse.turns):
        return None
    if len(line_of(better.essential)) >= len(line_of(worse.essential)):
        return None  # Moves home are free by the count, but they take time too.
    return Told("turns a card sooner", "takes longer to turn a card")


def pile_cards_left(plan: Outcome) -> int:
    """With limited trips, a card that you pass may be gone for good."""
    return plan.end.pile


def _does_not_pass_it(better: Plan, worse: Plan) -> Told | None:
    view, card = better.view, better.view.top
    if card is None or view.rules.open_pile or not worse.move.is_draw or in_pile(better.end, card):
        return None
    gain = f"takes the {card.name} while it shows"
    if card not in view.after(DRAW).draws_to_reach():
        return Told(gain, f"passes the {card.name}, which later draws do not bring back", (card,))
    loss = f"passes the {card.name}, which then costs another trip"
    return Told(gain, loss, (card,)) if view.rules.trips else None


use_each_trip = CourseHabit(
    HabitKey.TRIPS,
    "Before you pay much to turn a card in a shallow column, see the whole pile: it may have a "
    "cheaper way. In draw 1, put down a pile card that no other card is waiting to replace, so "
    "that later trips are shorter.",
    look_then_shorten,
    (
        Count(
            HabitKey.TRIPS,
            "Draws and moves to columns",
            moves_taken,
            (-2, -2),
            _quicker,
            int,
            of_order=True,
        ),
        Count(HabitKey.TRIPS, "Cards left in the pile", pile_cards_left, (0, 0), _does_not_pass_it),
    ),
)
