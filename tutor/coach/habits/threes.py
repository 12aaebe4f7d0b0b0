"""Habit 7: in draw 3, taking a pile card changes which others the draws show. So count."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import has_place, has_unseen, in_pile, regroups
from tutor.coach.habits.differences import needy
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.reasons import Named, Reason
from tutor.engine.cardsets import BIT, cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, Move, View
from tutor.rules.cards import CHILDREN, KING, PARENTS
from tutor.words.grammar import ordinal
from tutor.words.kinds import kind


def pile_cards_out_of_reach(plan: Outcome) -> int:
    """Choose the pile cards whose going leaves the fewest others buried in their threes."""
    return plan.end.pile & ~plan.shown_soon


def pile_cards_to_play(plan: Outcome) -> int:
    """Keep pile cards that you can both reach and play. Each is a shift in hand."""
    return plan.end.pile & plan.moved_soon


def mind_the_shift(plans: Plans, move: Move) -> Reason | None:
    """Take no pile card until you have seen the pile, and then only as part of a plan."""
    view = plans.view
    if view.rules.draw == 1 or move.card is None or move.card != view.top:
        return None
    if view.rules.trips is None and has_unseen(view):
        return PileNotSeen(move.card)
    return ShiftsThrees(move.card) if regroups(view, move) and not plans.begun_by(move) else None


@dataclass(frozen=True)
class PileNotSeen(Named):
    card: Card
    habit = HabitKey.THREE
    weight = -2
    idle = True
    mistake = Mistake.FITTING

    @property
    def text(self) -> str:
        return (
            f"The {self.card.name} can wait until you have seen the whole pile: "
            "taking it now regroups the threes."
        )


@dataclass(frozen=True)
class ShiftsThrees(Named):
    card: Card
    habit = HabitKey.THREE
    caveat = True
    idle = True

    @property
    def text(self) -> str:
        return f"Taking the {self.card.name} regroups the threes behind it on the next trip."


def _frees_a_pile_card(better: Plan, worse: Plan) -> Told | None:
    """The most useful pile card that can be played soon after one plan, and not after the other."""
    if better.view.rules.draw == 1 or not worse.outcome.exact:
        return None
    left = cards_in(worse.outcome.end.pile & better.outcome.end.pile)
    freed = [card for card in left if better.has_way(card) and not worse.has_way(card)]
    if not freed:
        return _reaches_in_time(better, worse)
    here, there = better.end.draws_to_reach(), worse.end.draws_to_reach()
    card = max(freed, key=lambda card: (bool(_use(better, worse, card)), card in here, -card.rank))
    if card in here and card not in there:
        return _in_and_out_of_reach(better, worse, card)
    if not (use := _use(better, worse, card)):
        return None
    way = f"quick way to play the {card.name} from the pile"
    if card.rank < KING and has_place(worse.view, card) and not has_place(worse.end, card):
        loss = f"takes the last free {kind(PARENTS[card][0])} from the {card.name} in the pile"
        return Told(f"keeps a {way}{use}", loss, (card,))
    return Told(f"leaves a {way}{use}", f"leaves no {way}", (card,))


def _reaches_in_time(better: Plan, worse: Plan) -> Told | None:
    """A pile card that one plan digs with, and that the other leaves buried."""
    buried = cards_in(pile_cards_out_of_reach(worse.outcome))
    for leg in reversed(better.needed) if better.turns else ():
        if leg.card in buried:
            gain = f"reaches the {leg.card.name}, and uses it to dig out column {better.turns}"
            return Told(gain, _out_of_reach(worse.end, leg.card), (leg.card,))
    return None


def regrouping(better: Plan, worse: Plan) -> Told | None:
    """How two plans leave the pile, once the samples have shown that this is what parts them."""
    ends = [(worse.then(better) or worse).end, worse.end]
    if any(end.turned + end.draw_pile == better.end.turned + better.end.draw_pile for end in ends):
        return None
    useful = _useful_within_reach(better, worse)
    if useful and len(useful) >= len(_useful_within_reach(worse, better)):
        card = min(useful, key=lambda card: card.rank)
        loss = f"leaves the pile in a worse order: for one, it {_out_of_reach(worse.end, card)}"
        return _in_and_out_of_reach(better, worse, card)._replace(loss=loss)
    return Told(
        "leaves a better one: were every pile card within reach, most of the gap would go",
        "leaves the pile in a worse order for later trips",
    )


def _useful_within_reach(plan: Plan, other: Plan) -> list[Card]:
    """The pile cards with a plain use that ``plan`` leaves within reach, and ``other`` does not."""
    theirs = other.end.draws_to_reach()
    mine = (card for card in plan.end.draws_to_reach() if in_pile(other.end, card))
    return [card for card in mine if card not in theirs and _use(plan, other, card)]


def _in_and_out_of_reach(better: Plan, worse: Plan, card: Card) -> Told:
    use = _use(better, worse, card) or ", and soon playable"
    return Told(_within_reach(better.end, card) + use, _out_of_reach(worse.end, card), (card,))


def _out_of_reach(end: View, card: Card) -> str:
    return f"leaves the {card.name} {_place(end, card)} in the pile, out of reach"


def _use(plan: Plan, other: Plan, card: Card) -> str:
    """What a pile card is plainly good for after ``plan``, that ``other`` cannot do without it."""
    end = plan.end
    for child in CHILDREN[card]:
        waits = plan.outcome.covering >> BIT[child] & 1 and not has_place(end, child)
        if waits and plan.has_way(card) and not other.has_way(child):
            return f", as a place for {needy(end, child)}"
    return ", to go home" if end.is_next_home(card) else ""


def _within_reach(end: View, card: Card) -> str:
    if card == end.top:
        return f"leaves the {card.name} on top of the turned-over pile"
    pile = end.turned + end.draw_pile
    when = " on this trip" if (pile.index(card) + 1) % 3 and card != pile[-1] else ""
    return f"leaves the {card.name} {_place(end, card)} in the pile, within reach{when}"


def _place(view: View, card: Card) -> str:
    pile = view.turned + view.draw_pile
    return "last" if card == pile[-1] else ordinal(pile.index(card) + 1)


count_the_threes = CourseHabit(
    HabitKey.THREE,
    "In draw 3 a trip shows the 3rd card, the 6th, the 9th and so on, and the last. Each card "
    "that you take moves the later ones up a place. So choose between pile cards by what each "
    "brings within reach.",
    mind_the_shift,
    (
        Count(
            HabitKey.THREE,
            "Pile cards still out of reach three moves on",
            pile_cards_out_of_reach,
            (0, -10),
            _frees_a_pile_card,
        ),
        Count(
            HabitKey.THREE,
            "Pile cards playable within three moves",
            pile_cards_to_play,
            (0, 4),
            _frees_a_pile_card,
        ),
    ),
)
