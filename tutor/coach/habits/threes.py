"""Habit 7: in draw 3, taking a pile card changes which others the draws show. So count."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.counts import Count, Told
from tutor.coach.habits.detectors import has_place, has_unseen, in_pile, regroups
from tutor.coach.habits.differences import name_of
from tutor.coach.habits.habit import CourseHabit
from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Plans
from tutor.coach.habits.reasons import Named, Reason
from tutor.engine.cardsets import BIT, cards_in
from tutor.engine.plans.outcomes import Outcome
from tutor.rules import Card, Move, View
from tutor.rules.cards import CHILDREN
from tutor.words.grammar import ordinal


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


def _reaches_more(better: Plan, worse: Plan) -> Told | None:
    """The pile card that one plan brings within reach and the other does not, with its places."""
    if better.view.rules.draw == 1 or not worse.outcome.exact:
        return None
    there, theirs = worse.end, worse.end.draws_to_reach()
    shown, later = (
        better.end.draws_to_reach(),
        better.outcome.shown_soon & ~worse.outcome.shown_soon,
    )
    gained = [
        card
        for card in cards_in(worse.outcome.end.pile)
        if card not in theirs
        if card in shown or not in_pile(better.end, card) or later >> BIT[card] & 1
    ]
    if not gained:
        return None
    card = max(gained, key=lambda card: _worth(better, worse, card))
    loss = f"leaves the {card.name} {_place(there, card)} in the pile, out of reach"
    return Told(_within_reach(better, card), loss, (card,))


def _worth(plan: Plan, other: Plan, card: Card) -> tuple[int, ...]:
    """Which card to name: one that only ``plan`` lets you play, and then one plainly needed."""
    end = plan.end
    carries = any(plan.outcome.covering >> BIT[child] & 1 for child in CHILDREN[card])
    shows = card in end.draws_to_reach() or not in_pile(end, card)
    only_here = not other.outcome.shown_soon >> BIT[card] & 1
    playable = plan.has_way(card) and not other.has_way(card)
    # That a plan plays the very card that it is named after tells nobody anything.
    is_news = card != name_of(plan, other).card
    return is_news, playable, only_here, shows, carries or end.is_next_home(card), -card.rank


def _within_reach(plan: Plan, card: Card) -> str:
    end, name = plan.end, f"the {card.name}"
    if not in_pile(end, card):
        return f"takes {name} while it can be had"
    if card not in end.draws_to_reach():
        return f"lets you bring {name} within reach in a few more moves"
    use = " and with a place" if has_place(end, card) else ""
    use = " and ready for home" if end.is_next_home(card) else use
    if card == end.top:
        return f"leaves {name} on top of the turned-over pile{use.replace(' and', ',')}"
    pile = end.turned + end.draw_pile
    when = " on this trip" if (pile.index(card) + 1) % 3 and card != pile[-1] else ""
    return f"leaves {name} {_place(end, card)} in the pile, within reach{when}{use}"


def _place(view: View, card: Card) -> str:
    pile = view.turned + view.draw_pile
    return "last" if card == pile[-1] else ordinal(pile.index(card) + 1)


def _plays_more(better: Plan, worse: Plan) -> Told | None:
    if told := _reaches_more(better, worse):
        return told
    stuck = cards_in(pile_cards_to_play(better.outcome) & worse.outcome.end.pile)
    for card in stuck if worse.outcome.exact and better.view.rules.draw == 3 else ():
        if not worse.has_way(card):
            name = f"the {card.name} from the pile"
            return Told(
                f"lets you play {name} soon", f"leaves no quick way to play {name}", (card,)
            )
    return None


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
            _reaches_more,
        ),
        Count(
            HabitKey.THREE,
            "Pile cards playable within three moves",
            pile_cards_to_play,
            (0, 4),
            _plays_more,
        ),
    ),
)
