"""Habit 4: keep red and black in step."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import is_free_for_home
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.reasons import Named, Reason
from tutor.engine.cardsets import card_set, cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import DECK, Card, Move, View
from tutor.rules.cards import BLACK_SUITS, KING, RED_SUITS

#: A colour lags when it has this many fewer cards home than the other.
_LAG = 2
_RED = card_set(card for card in DECK if card.red)


def gap_between_the_colours(plan: Outcome) -> int:
    """Do not let one colour run ahead at home."""
    return abs((plan.end.home & _RED).bit_count() - (plan.end.home & ~_RED).bit_count())


def help_the_colour_that_lags(plans: Plans, move: Move) -> Reason | None:
    """When one colour lags at home, prefer the moves that free its next cards."""
    behind, wanted = lagging_cards(plans.view.home)
    card = move.card if move.is_home else plans.view.card_under(move.card) if wanted else None
    if card is None or card not in wanted:
        return None
    # Where the move is part of a plan, the counts have weighed it already.
    free = move.is_home and is_free_for_home(plans.view, card)
    return CatchesUp(card, behind, 0.05 if free or not plans.begun_by(move) else 0)


@dataclass(frozen=True)
class CatchesUp(Named):
    card: Card
    behind: int
    weight: float
    habit = HabitKey.STEP

    @property
    def text(self) -> str:
        return f"{lag(self.card, self.behind)}, and the {self.card.name} narrows the gap."


def lag(card: Card, behind: int) -> str:
    return f"{card.colour.capitalize()} is {behind} cards behind at home"


@lru_cache(maxsize=256)
def lagging_cards(home: tuple[int, ...]) -> tuple[int, tuple[Card, ...]]:
    """How far one colour is behind at home, and the safe cards that it needs next."""
    lead = sum(home[suit] for suit in BLACK_SUITS) - sum(home[suit] for suit in RED_SUITS)
    if abs(lead) < _LAG:
        return 0, ()
    piles = View((), home=home)
    wanted = (Card(home[suit] + 1, suit) for suit in (RED_SUITS if lead > 0 else BLACK_SUITS))
    return abs(lead), tuple(card for card in wanted if card.rank <= KING and piles.is_safe(card))


def _more_in_step(better: Plan, worse: Plan) -> Told | None:
    gap = gap_between_the_colours(worse.outcome)
    if gap < _LAG or gap <= gap_between_the_colours(better.outcome):
        return None
    red_leads = 2 * (worse.outcome.end.home & _RED).bit_count() > worse.outcome.end.home.bit_count()
    ahead, behind = ("red", "black") if red_leads else ("black", "red")
    mine, theirs = better.outcome.end.home, worse.outcome.end.home
    leading = _RED if red_leads else ~_RED
    held, sent = cards_in(theirs & ~mine & leading), cards_in(mine & ~theirs & ~leading)
    if not held + sent:
        return None
    card = max(held + sent, key=lambda card: (card.rank, card in held))
    step = f"{'does not send' if card in held else 'sends'} the {card.name} home"
    return Told(
        f"{step}, and so keeps red and black closer in step",
        f"leaves {ahead} {gap} cards ahead of {behind} at home",
    )


keep_colours_in_step = CourseHabit(
    HabitKey.STEP,
    "Do not let one colour run far ahead at home, or the other has nowhere to stand. When you "
    "have a choice, free the next card of the colour that lags.",
    help_the_colour_that_lags,
    (
        Count(
            HabitKey.STEP, "The gap at home", gap_between_the_colours, (-4, -4), _more_in_step, int
        ),
    ),
)
